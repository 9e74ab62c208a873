//! Passes by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::definition::AnyPass;
use super::{Pass, PassInfo};
use crate::Hook;
use crate::generated::{Supply, kinds};

/// A kind of pass, from which instances can be made.
#[derive(Clone, Copy, Debug)]
pub struct PassEntry {
    info: &'static PassInfo,
    pub(super) create: fn() -> Box<dyn AnyPass>,
}

impl PassEntry {
    /// The entry of `P`.
    pub(crate) const fn of<P: Pass>() -> Self {
        Self { info: P::INFO, create: || Box::new(P::default()) }
    }

    /// Its names and documentation.
    pub fn info(&self) -> &'static PassInfo {
        self.info
    }

    /// Its summary, then a line for each option with the values that it takes and its default.
    pub fn help(&self) -> String {
        let mut pass = (self.create)();
        let options = self.info.options.iter().zip(pass.option_values()).map(|(option, value)| {
            let default = match value.show() {
                shown if shown.is_empty() => shown,
                shown => format!(" [default: {shown}]"),
            };
            format!("\n  {}=<{}>  {}{default}", option.name, value.expected(), option.description)
        });
        std::iter::once(self.info.summary.to_owned()).chain(options).collect()
    }
}

impl<P: Pass> Supply<P> for kinds::Pass {
    const HOOK: Hook = Hook::Pass(PassEntry::of::<P>());
}

/// The passes that a pipeline's text can name. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct PassRegistry(Arc<BTreeMap<&'static str, PassEntry>>);

impl Default for PassRegistry {
    fn default() -> Self {
        let mut registry = Self(Arc::default());
        crate::passes::register(&mut registry);
        registry
    }
}

impl PassRegistry {
    /// Knows the core passes, those of [`passes`](crate::passes).
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pass, in place of any that has its name.
    pub fn register<P: Pass>(&mut self) -> &mut Self {
        Arc::make_mut(&mut self.0).insert(P::INFO.name, PassEntry::of::<P>());
        self
    }

    /// The pass with this name.
    pub fn get(&self, name: &str) -> Option<&PassEntry> {
        self.0.get(name)
    }

    /// The passes, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = &PassEntry> {
        self.0.values()
    }
}
