//! The dialects of a run: those compiled in, and those of `--load`.

use std::collections::BTreeMap;

use opsmith::Context;
use opsmith::schema::DialectDesc;

use opsmith_ods::Root;

use crate::options::Options;
use crate::patterns::LoadedPatterns;
use crate::report::say;
use crate::{Opt, dependencies};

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
    /// Those that files of patterns include, and those whose definitions a loaded file uses. They
    /// replace no other.
    included: Vec<DialectDesc>,
    patterns: LoadedPatterns,
    /// The latest context, and how many dialects it began with.
    last: Option<(Context, usize)>,
}

impl<'a> Dialects<'a> {
    /// Reads the files of `--load`.
    pub fn new(opt: &'a Opt, options: &'a Options) -> Result<Self, String> {
        let search = opsmith_ods::Options {
            include_dirs: options.include_dirs.clone(),
            every_dialect: true,
            ..Default::default()
        };
        let (mut loaded, mut included, mut patterns) = (Vec::new(), Vec::new(), Vec::new());
        let (mut used, mut rewritten) = (BTreeMap::new(), Vec::new());
        for path in &options.load {
            let file = opsmith_ods::load(Root::File(path.clone()), &search);
            if file.has_errors() {
                return Err(file.render());
            }
            used.extend(dependencies::used_by(&file).into_iter().map(|name| (name, path)));
            for (name, _) in file.patterns.iter().flat_map(|patterns| &patterns.dialects) {
                used.insert(name.clone(), path);
                rewritten.push(name.clone());
            }
            if !file.diagnostics.is_empty() {
                say(file.render());
            }
            let list = if file.is_about_patterns() { &mut included } else { &mut loaded };
            patterns.extend(file.patterns.map(|patterns| patterns.desc.into()));
            let descs = file.dialects.into_iter().map(|dialect| dialect.desc);
            list.extend(descs.filter(|desc| !desc.name.is_empty()));
        }
        for (name, path) in used {
            let is_bundled =
                options.default_dialects && opt.dialects.iter().any(|dialect| dialect.name == name);
            if name != "builtin"
                && !is_bundled
                && loaded.iter().chain(&included).all(|desc: &DialectDesc| desc.name != name)
            {
                included.extend(dependencies::load(
                    path,
                    &search,
                    &name,
                    rewritten.contains(&name),
                )?);
            }
        }
        Ok(Self { opt, options, loaded, included, patterns: LoadedPatterns(patterns), last: None })
    }

    /// A context on which no earlier piece of the input has left a mark that could show.
    pub fn context(&mut self) -> Context {
        let count = |ctx: &Context| ctx.registry().dialects().count();
        match &self.last {
            // Resources keep their names taken, and a pass may have registered a dialect.
            Some((ctx, dialects)) if !ctx.has_resources() && count(ctx) == *dialects => ctx.clone(),
            _ => {
                let ctx = self.new_context();
                self.last = Some((ctx.clone(), count(&ctx)));
                ctx
            }
        }
    }

    fn new_context(&self) -> Context {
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
        let is_new = |desc: &&DialectDesc| ctx.registry().dialect(&desc.name).is_none();
        for desc in self.included.iter().filter(is_new) {
            ctx.register_def(desc.clone().into());
        }
        ctx.registry().extensions().insert(self.patterns.clone());
        ctx
    }

    /// Their names, sorted.
    pub fn names(&self) -> Vec<String> {
        let ctx = self.new_context();
        let mut names: Vec<_> =
            ctx.registry().dialects().map(|dialect| dialect.name().to_owned()).collect();
        names.sort_unstable();
        names
    }
}
