//! Finds what is known of an op's name in one load.

use std::sync::Arc;

use super::Ir;
use super::storage::OpData;
use crate::context::Context;
use crate::registry::{OpInfo, Registry};

/// Bounds the cost of a fork where a file has very many unregistered names.
const KEPT: usize = 4096;

/// The first of the registry's ops. Other threads add to the registry, which makes it slower to
/// read.
#[derive(Clone, Default)]
pub(super) struct Infos(Vec<Arc<OpInfo>>);

impl Infos {
    #[inline]
    pub fn get<'a>(&'a self, ctx: &'a Context, name: u32) -> &'a OpInfo {
        #[cold]
        #[inline(never)]
        fn from_registry(ctx: &Context, name: u32) -> &OpInfo {
            ctx.registry().op(name)
        }
        match self.0.get(name as usize) {
            Some(info) => info,
            None => from_registry(ctx, name),
        }
    }

    /// As [`Self::get`], but first takes in the names up to this one.
    #[inline]
    pub fn cover<'a>(&'a mut self, ctx: &'a Context, name: u32) -> &'a OpInfo {
        if name as usize >= self.0.len() {
            self.extend(ctx.registry(), KEPT.min(name as usize + 1));
        }
        self.get(ctx, name)
    }

    #[cold]
    fn extend(&mut self, registry: &Registry, len: usize) {
        self.0.extend((self.0.len()..len).map(|name| Arc::clone(registry.op(name as u32))));
    }

    pub fn join(&mut self, fork: Self) {
        if fork.0.len() > self.0.len() {
            *self = fork;
        }
    }
}

impl Ir {
    #[inline]
    pub(super) fn info_of(&self, op: &OpData) -> &OpInfo {
        self.infos.get(self, op.name.get())
    }
}
