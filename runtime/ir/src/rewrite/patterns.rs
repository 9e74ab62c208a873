//! Patterns and sets of them.

use std::borrow::Cow;
use std::fmt;

use super::{Greedy, Rewriter};
use crate::{Ir, Op, OpCast, Result};

/// What a pattern returns to say whether it applied: a `bool`, an `Option<()>` so that it can
/// match with `?`, or a `Result<bool>`, whose error stops the driver.
pub trait Matched {
    /// Whether it applied.
    ///
    /// # Errors
    ///
    /// If it failed.
    fn matched(self) -> Result<bool>;
}

impl Matched for bool {
    fn matched(self) -> Result<bool> {
        Ok(self)
    }
}

impl Matched for Option<()> {
    fn matched(self) -> Result<bool> {
        Ok(self.is_some())
    }
}

impl Matched for Result<bool> {
    fn matched(self) -> Result<bool> {
        self
    }
}

type Apply = dyn Fn(Op, &mut Rewriter<'_>) -> Result<bool> + Send + Sync;
type Select = dyn Fn(&Ir, Op) -> bool + Send + Sync;

/// One rewrite in a set of [`Patterns`].
pub struct Pattern {
    name: Cow<'static, str>,
    benefit: i32,
    select: Box<Select>,
    apply: Box<Apply>,
}

impl Pattern {
    /// Sets the name that errors call it by. At first that is the function's.
    pub fn named(&mut self, name: impl Into<Cow<'static, str>>) -> &mut Self {
        self.name = name.into();
        self
    }

    /// Sets its benefit, which is 1 at first. Patterns are tried from the highest benefit down,
    /// and otherwise in the order they were added.
    pub fn with_benefit(&mut self, benefit: i32) -> &mut Self {
        self.benefit = benefit;
        self
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A set of rewrite patterns. It belongs to no context, and threads can share it.
///
/// ```
/// use opsmith::{Patterns, Rewriter};
///
/// opsmith::unregistered_op!(Negate = "demo.negate");
///
/// fn double_negation(outer: Negate, rw: &mut Rewriter) -> Option<()> {
///     let inner: Negate = outer.operand(rw, 0).defined_by(rw)?;
///     rw.replace(outer, &[inner.operand(rw, 0)]);
///     Some(())
/// }
///
/// let mut patterns = Patterns::new();
/// patterns.add(double_negation);
/// ```
#[derive(Debug, Default)]
pub struct Patterns(Vec<Pattern>);

impl Patterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern for the ops that are a `T`: a generated op, an interface, an
    /// `unregistered_op!` type, or [`Op`] for all. It must leave the IR as it was unless it says
    /// that it applied.
    pub fn add<T: OpCast + 'static, R: Matched, F>(&mut self, pattern: F) -> &mut Pattern
    where
        F: Fn(T, &mut Rewriter<'_>) -> R + Send + Sync + 'static,
    {
        let apply = move |op: Op, rewriter: &mut Rewriter<'_>| {
            op.cast(rewriter).map_or(Ok(false), |op| pattern(op, rewriter).matched())
        };
        self.add_dynamic(|ir, op| op.is::<T>(ir), apply).named(std::any::type_name::<F>())
    }

    /// Adds a pattern for the ops that `select` accepts. That is asked once for each op name.
    pub fn add_dynamic<R: Matched>(
        &mut self,
        select: impl Fn(&Ir, Op) -> bool + Send + Sync + 'static,
        apply: impl Fn(Op, &mut Rewriter<'_>) -> R + Send + Sync + 'static,
    ) -> &mut Pattern {
        let apply = move |op: Op, rewriter: &mut Rewriter<'_>| apply(op, rewriter).matched();
        let (select, apply) = (Box::new(select), Box::new(apply));
        self.0.push_mut(Pattern { name: "unnamed".into(), benefit: 1, select, apply })
    }

    /// Adds all the patterns of `other`.
    pub fn append(&mut self, other: Patterns) -> &mut Self {
        self.0.extend(other.0);
        self
    }

    /// Applies them, with folding and the removal of dead ops, to the ops inside `root` until
    /// nothing changes. Returns whether anything did. [`Greedy`] has the options.
    ///
    /// # Errors
    ///
    /// If a pattern fails, or they do not converge.
    #[track_caller]
    pub fn apply_greedily(&self, ir: &mut Ir, root: impl Into<Op>) -> Result<bool> {
        Greedy::default().apply(self, ir, root)
    }

    /// Gives each op inside `root`, in post-order, to the first pattern that applies. It folds
    /// nothing and does not visit new ops. Returns whether any pattern applied.
    ///
    /// # Errors
    ///
    /// If a pattern fails. The ops after its own are left as they are.
    #[track_caller]
    pub fn apply_once(&self, ir: &mut Ir, root: impl Into<Op>) -> Result<bool> {
        let (root, mut index, mut changed) = (root.into(), PatternIndex::new(self), false);
        for op in root.walker().post_order().collect::<Op>(ir) {
            changed |= op != root && op.is_live(ir) && index.apply(ir, op)?.is_some();
        }
        Ok(changed)
    }
}

/// Finds the patterns for an op by its name.
pub(super) struct PatternIndex<'p> {
    patterns: &'p Patterns,
    by_name: Vec<Option<Vec<&'p Pattern>>>,
}

impl<'p> PatternIndex<'p> {
    pub fn new(patterns: &'p Patterns) -> Self {
        Self { patterns, by_name: Vec::new() }
    }

    /// Applies the best pattern that matches, and returns it.
    pub fn apply(&mut self, ir: &mut Ir, op: Op) -> Result<Option<&'p Pattern>> {
        if self.patterns.0.is_empty() {
            return Ok(None);
        }
        let name = op.name(ir).to_raw(ir) as usize;
        if self.by_name.len() <= name {
            self.by_name.resize(name + 1, None);
        }
        let candidates = self.by_name[name].get_or_insert_with(|| {
            let mut candidates =
                Vec::from_iter(self.patterns.0.iter().filter(|pattern| (pattern.select)(ir, op)));
            candidates.sort_by_key(|pattern| std::cmp::Reverse(pattern.benefit));
            candidates
        });
        for &pattern in candidates.iter() {
            if (pattern.apply)(op, &mut Rewriter::before(ir, op))? {
                return Ok(Some(pattern));
            }
        }
        Ok(None)
    }
}
