//! The dialects of a run: those compiled in, and those of `--load`.

use std::cell::LazyCell;

use opsmith::Context;
use opsmith::schema::DialectDesc;

use crate::Opt;
use crate::load::Definitions;
use crate::options::Options;

/// A dialect that is part of the program.
pub(crate) struct Compiled {
    pub name: &'static str,
    pub register: fn(&Context),
}

pub(crate) type Setup = Box<dyn Fn(&Context) + Send + Sync>;

pub(crate) struct Dialects<'a> {
    opt: &'a Opt,
    options: &'a Options,
    loaded: Definitions,
    /// The latest context, and how many dialects it began with.
    last: Option<(Context, usize)>,
}

impl<'a> Dialects<'a> {
    /// Reads the files of `--load`.
    pub fn new(opt: &'a Opt, options: &'a Options) -> Result<Self, String> {
        let compiled = LazyCell::new(|| new_context(opt, options, &Definitions::default()));
        let loaded =
            Definitions::read(options, |name| compiled.registry().dialect(name).is_some())?;
        Ok(Self { opt, options, loaded, last: None })
    }

    /// A context on which no earlier piece of the input has left a mark that could show.
    pub fn context(&mut self) -> Context {
        let count = |ctx: &Context| ctx.registry().dialects().count();
        match &self.last {
            // Resources keep their names taken, and a pass may have registered a dialect.
            Some((ctx, dialects)) if !ctx.has_resources() && count(ctx) == *dialects => ctx.clone(),
            _ => {
                let ctx = new_context(self.opt, self.options, &self.loaded);
                self.last = Some((ctx.clone(), count(&ctx)));
                ctx
            }
        }
    }

    /// Their names, sorted.
    pub fn names(&self) -> Vec<String> {
        let ctx = new_context(self.opt, self.options, &self.loaded);
        let mut names: Vec<_> =
            ctx.registry().dialects().map(|dialect| dialect.name().to_owned()).collect();
        names.sort_unstable();
        names
    }
}

fn new_context(opt: &Opt, options: &Options, loaded: &Definitions) -> Context {
    let ctx = Context::new();
    ctx.allow_unregistered_dialects(options.allow_unregistered);
    ctx.allow_missing_hooks(options.optional_hooks);
    for desc in &loaded.dialects {
        ctx.register_def(desc.clone().into());
    }
    if options.default_dialects {
        let is_replaced = |name| loaded.dialects.iter().any(|desc| desc.name == name);
        let kept = opt.dialects.iter().filter(|dialect| !is_replaced(dialect.name));
        kept.for_each(|dialect| (dialect.register)(&ctx));
        opt.setups.iter().for_each(|setup| setup(&ctx));
    }
    let is_new = |desc: &&DialectDesc| ctx.registry().dialect(&desc.name).is_none();
    for desc in loaded.included.iter().filter(is_new) {
        ctx.register_def(desc.clone().into());
    }
    ctx.registry().extensions().insert(loaded.patterns.clone());
    ctx
}
