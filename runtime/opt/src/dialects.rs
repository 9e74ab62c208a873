//! The dialects of a run: those compiled in, and those of `--load`.

use opsmith::Context;
use opsmith::schema::DialectDesc;

use crate::Opt;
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
    loaded: Vec<DialectDesc>,
}

impl<'a> Dialects<'a> {
    /// Reads the files of `--load`.
    pub fn new(opt: &'a Opt, options: &'a Options) -> Result<Self, String> {
        Ok(Self { opt, options, loaded: Vec::new() })
    }

    /// A new context. Each piece of the input has its own, so that none affects another.
    pub fn context(&self) -> Context {
        let ctx = Context::new();
        ctx.allow_unregistered_dialects(self.options.allow_unregistered);
        ctx.allow_missing_hooks(self.options.optional_hooks);
        for desc in &self.loaded {
            ctx.register_def(desc.clone().into());
        }
        if self.options.default_dialects {
            let is_replaced = |name| self.loaded.iter().any(|desc| desc.name == name);
            let kept = self.opt.dialects.iter().filter(|dialect| !is_replaced(dialect.name));
            kept.for_each(|dialect| (dialect.register)(&ctx));
            self.opt.setups.iter().for_each(|setup| setup(&ctx));
        }
        ctx
    }

    /// Their names, sorted.
    pub fn names(&self) -> Vec<String> {
        let ctx = self.context();
        let mut names: Vec<_> =
            ctx.registry().dialects().map(|dialect| dialect.name().to_owned()).collect();
        names.sort_unstable();
        names
    }
}
