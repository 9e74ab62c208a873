//! Replaces calls by the bodies that they call.

mod call_graph;
mod site;
mod unused;

use rustc_hash::FxHashMap;

use self::call_graph::{CallGraph, calls_in};
use self::site::{Body, Site};
use crate::analysis::SymbolTables;
use crate::interfaces::{CallOpInterface, CallableOpInterface};
use crate::{Ir, NativeTrait, Op, Result};

/// How far [`Inliner::run`] goes.
#[derive(Clone, Copy, Debug)]
pub struct Inliner {
    /// How often one function is searched for calls. Simplifying it may make indirect calls direct.
    pub max_iterations: usize,
    /// How many ops may be copied in all. Calls that would go past it stay.
    pub max_copied_ops: usize,
}

impl Default for Inliner {
    fn default() -> Self {
        Self { max_iterations: 4, max_copied_ops: 4_000_000 }
    }
}

/// What [`Inliner::run`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inlined {
    /// The calls that were replaced.
    pub calls: usize,
    /// The functions that were erased.
    pub erased: usize,
    /// The calls that stayed only for [`Inliner::max_copied_ops`].
    pub over_limit: usize,
}

impl Inliner {
    /// Inlines the calls in each callable inside `root`, callees first, as far as the dialects'
    /// [`DialectInlinerInterface`](crate::interfaces::DialectInlinerInterface) allows. A callable
    /// that can reach itself through calls is never inlined. Then it erases the callables that
    /// nothing refers to and that may be discarded.
    ///
    /// `simplify` gets each callable that is isolated and holds no other, before and after calls
    /// are inlined into it.
    ///
    /// # Errors
    ///
    /// If `root` is no symbol table, or `simplify` fails.
    #[track_caller]
    pub fn run(
        self,
        ir: &mut Ir,
        root: impl Into<Op>,
        mut simplify: impl FnMut(&mut Ir, Op) -> Result<()>,
    ) -> Result<Inlined> {
        let root = root.into();
        if !root.has_trait(ir, NativeTrait::SymbolTable) {
            let message =
                "was scheduled to run under the inliner, but does not define a symbol table";
            return Err(root.error(ir, message));
        }
        let mut tables = SymbolTables::new();
        let graph = CallGraph::new(ir, root, &mut tables);
        let mut run = Run {
            graph: &graph,
            tables,
            bodies: FxHashMap::default(),
            ops_left: self.max_copied_ops,
            done: Inlined::default(),
        };
        for node in graph.callees_first() {
            let caller = Op::from(node.callable);
            let is_simplified =
                !node.holds_callables && caller.has_trait(ir, NativeTrait::IsolatedFromAbove);
            let mut over_limit = 0;
            for iteration in 0..=self.max_iterations {
                if is_simplified {
                    simplify(ir, caller)?;
                }
                if iteration == self.max_iterations || !run.inline_in(ir, caller, &mut over_limit) {
                    break;
                }
            }
            run.done.over_limit += over_limit;
            run.bodies.remove(&node.callable);
        }
        Ok(Inlined { erased: unused::erase_callables(ir, root), ..run.done })
    }
}

struct Run<'g> {
    graph: &'g CallGraph,
    tables: SymbolTables,
    /// What is known of each callee, or `None` if it cannot be inlined anywhere.
    bodies: FxHashMap<CallableOpInterface, Option<Body>>,
    ops_left: usize,
    done: Inlined,
}

impl Run<'_> {
    /// Inlines the calls that are now in `caller`, and tells whether there were any.
    fn inline_in(&mut self, ir: &mut Ir, caller: Op, over_limit: &mut usize) -> bool {
        *over_limit = 0;
        let mut sites = Vec::new();
        for call in calls_in(ir, caller).calls {
            let Some(callee) = call.resolve(ir, &mut self.tables) else { continue };
            if !self.graph.is_inlinable(callee) {
                continue;
            }
            let body = self.bodies.entry(callee).or_insert_with(|| Body::new(ir, callee));
            let Some(body) = body.as_ref().filter(|body| body.fits(ir, call)) else { continue };
            match self.ops_left.checked_sub(body.size) {
                Some(left) => {
                    self.ops_left = left;
                    sites.push(Site::prepare(ir, call, body));
                }
                None => *over_limit += 1,
            }
        }
        // Splitting a block moves what follows the call, which is least when the last goes first.
        let count: usize = sites.into_iter().rev().map(|site| usize::from(site.splice(ir))).sum();
        self.done.calls += count;
        count > 0
    }
}

/// Replaces `call` by a copy of the body of `callee`, if the dialects allow it, and tells whether
/// they did.
#[track_caller]
pub fn inline_call(ir: &mut Ir, call: CallOpInterface, callee: CallableOpInterface) -> bool {
    let body = Body::new(ir, callee).filter(|body| body.fits(ir, call));
    body.is_some_and(|body| Site::prepare(ir, call, &body).splice(ir))
}
