//! Structural equality of ops.

use super::{Ir, IrMap, Op};

/// What two ops must share to count as equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equivalence {
    /// Names, types, attributes, structure, and which value each operand uses.
    IgnoreLocations,
    /// Those, and the locations of ops and arguments.
    WithLocations,
}

impl Op {
    /// Whether it equals `other` in all but locations. Values and blocks from outside the two must
    /// be the very same.
    #[track_caller]
    pub fn is_equivalent(self, ir: &Ir, other: Op) -> bool {
        self.is_equivalent_in(ir, other, ir, Equivalence::IgnoreLocations)
    }

    /// Whether it equals `other`, which may be in another IR of the same context.
    #[track_caller]
    pub fn is_equivalent_in(self, ir: &Ir, other: Op, other_ir: &Ir, rule: Equivalence) -> bool {
        assert!(ir.context() == other_ir.context(), "the two ops belong to different contexts");
        let mut comparison = Comparison { left: ir, right: other_ir, rule, map: IrMap::new() };
        if !comparison.same_shell(self, other) {
            return false;
        }
        let left: Vec<Op> = self.walker().collect(ir);
        let right: Vec<Op> = other.walker().collect(other_ir);
        let pairs = || left.iter().copied().zip(right.iter().copied());
        left.len() == right.len()
            && pairs().skip(1).all(|(left, right)| {
                left.block(ir).map(|block| comparison.map.block(block)) == right.block(other_ir)
                    && comparison.same_shell(left, right)
            })
            && pairs().all(|(left, right)| comparison.same_references(left, right))
    }
}

struct Comparison<'a> {
    left: &'a Ir,
    right: &'a Ir,
    rule: Equivalence,
    map: IrMap,
}

impl Comparison<'_> {
    /// Compares all but references and nested ops, and pairs up what the two define.
    fn same_shell(&mut self, a: Op, b: Op) -> bool {
        let (left, right) = (self.left, self.right);
        let same = a.name(left) == b.name(right)
            && a.num_regions(left) == b.num_regions(right)
            && a.slots(left).eq(b.slots(right))
            && a.discardable_attrs(left) == b.discardable_attrs(right)
            && (self.rule == Equivalence::IgnoreLocations || a.location(left) == b.location(right));
        same && self.same_values(&a.results(left), &b.results(right))
            && a.regions(left).iter().zip(b.regions(right)).all(|(a, b)| {
                let (a, b) = (a.blocks(left), b.blocks(right));
                a.len() == b.len()
                    && a.iter().zip(b).all(|(&a, b)| {
                        self.map.map_block(a, b);
                        self.same_values(&a.arguments(left), &b.arguments(right))
                    })
            })
    }

    fn same_values(&mut self, a: &[super::Value], b: &[super::Value]) -> bool {
        a.len() == b.len()
            && a.iter().zip(b).all(|(&a, &b)| {
                self.map.map_value(a, b);
                a.ty(self.left) == b.ty(self.right)
                    && (self.rule == Equivalence::IgnoreLocations
                        || a.location(self.left) == b.location(self.right))
            })
    }

    fn same_references(&self, a: Op, b: Op) -> bool {
        let operands = a.iter_operands(self.left).map(|value| self.map.value(value));
        let successors = a.successors(self.left).into_iter().map(|block| self.map.block(block));
        operands.eq(b.iter_operands(self.right)) && successors.eq(b.successors(self.right))
    }
}
