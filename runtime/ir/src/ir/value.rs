//! A value's type, definition and uses.

use super::storage::{ARGUMENT, ArgumentData};
use super::{Block, Change, Ir, List, Op, Region, Value};
use crate::attributes::Location;
use crate::types::Type;

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// It is the result of this op at this position.
    Result(Op, usize),
    /// It is the argument of this block at this position.
    Argument(Block, usize),
}

/// An operand that uses a value, or a successor that uses a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The op that has it.
    pub user: Op,
    /// Its position among that op's operands or successors.
    pub position: usize,
}

impl Value {
    /// Its type.
    #[inline]
    #[track_caller]
    pub fn ty(self, ir: &Ir) -> Type {
        Type::from_raw(ir, self.data(ir).ty.get())
    }

    /// Sets its type.
    #[track_caller]
    pub fn set_type(self, ir: &mut impl AsMut<Ir>, ty: impl Into<Type>) {
        let ir = ir.as_mut();
        self.writable(ir).ty.set(ty.into().to_raw(ir));
        ir.note(match self.definition(ir) {
            Definition::Result(op, _) => Change::Modified(op),
            Definition::Argument(block, _) => Change::Block(block),
        });
    }

    #[inline]
    #[track_caller]
    fn argument(self, ir: &Ir) -> Option<&ArgumentData> {
        let owner = self.data(ir).owner.get();
        (owner & ARGUMENT != 0).then(|| &ir.store.arguments[owner & !ARGUMENT])
    }

    /// Where it comes from.
    #[inline]
    #[track_caller]
    pub fn definition(self, ir: &Ir) -> Definition {
        if let Some(argument) = self.argument(ir) {
            let block = Block::at(ir, argument.block.get());
            return Definition::Argument(block, argument.position.get() as usize);
        }
        let owner = self.data(ir).owner.get();
        let first = ir.store.ops.detail(owner).results.range().start;
        Definition::Result(Op::at(ir, owner), (self.index - first) as usize)
    }

    /// The op whose result it is.
    #[inline]
    #[track_caller]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        let owner = self.data(ir).owner.get();
        (owner & ARGUMENT == 0).then(|| Op::at(ir, owner))
    }

    /// The block whose argument it is, or that holds its op.
    #[inline]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        let block = ir.store.defining_block(self.data(ir));
        (block != super::storage::NONE).then(|| Block::at(ir, block))
    }

    /// The region that it is defined in.
    #[track_caller]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The location of the argument, or of the op whose result it is.
    #[track_caller]
    pub fn location(self, ir: &Ir) -> Location {
        match self.argument(ir) {
            Some(argument) => argument.location.get(),
            None => ir.store.ops.detail(self.data(ir).owner.get()).location.get(),
        }
    }

    /// Sets the location that [`Self::location`] reads.
    #[track_caller]
    pub fn set_location(self, ir: &mut impl AsMut<Ir>, location: impl Into<Location>) {
        let ir = ir.as_mut();
        let owner = self.writable(ir).owner.get();
        match self.argument(ir) {
            Some(argument) => argument.location.set(location.into().to_raw(ir)),
            None => Op::at(ir, owner).set_location(ir, location),
        }
    }

    /// Whether any op uses it.
    #[inline]
    #[track_caller]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.data(ir).first_use.link().is_some()
    }

    /// Whether exactly one operand uses it.
    #[inline]
    #[track_caller]
    pub fn has_one_use(self, ir: &Ir) -> bool {
        ir.store.use_list(&self.data(ir).first_use).take(2).count() == 1
    }

    /// Its uses, one by one, the latest first.
    #[inline]
    #[track_caller]
    pub fn iter_uses(self, ir: &Ir) -> impl Iterator<Item = Use> + use<'_> {
        ir.store.use_list(&self.data(ir).first_use).map(|index| {
            let user = ir.store.uses[index].user.get();
            let first = ir.store.ops.detail(user).operands.range().start;
            Use { user: Op::at(ir, user), position: (index - first) as usize }
        })
    }

    /// Its uses, the latest first.
    #[track_caller]
    pub fn uses(self, ir: &Ir) -> List<Use> {
        self.iter_uses(ir).collect()
    }

    /// The op of each use, so an op that uses it twice comes twice.
    #[track_caller]
    pub fn users(self, ir: &Ir) -> List<Op> {
        self.iter_uses(ir).map(|used| used.user).collect()
    }

    /// Makes all its users use `other` instead.
    #[inline]
    #[track_caller]
    pub fn replace_all_uses_with(self, ir: &mut impl AsMut<Ir>, other: Value) {
        let ir = ir.as_mut();
        let (from, to) = (self.writable(ir), other.writable(ir));
        if self == other || from.first_use.link().is_none() {
            return;
        }
        if ir.is_unwatched() {
            return ir.store.move_uses(from, to, other.index);
        }
        self.announce_replacement(ir);
        ir.store.move_uses(self.data(ir), other.data(ir), other.index);
    }

    /// Checks that a task may change the users, and records that they change.
    #[track_caller]
    fn announce_replacement(self, ir: &mut Ir) {
        let user = |index: u32| Op::at(ir, ir.store.uses[index].user.get());
        let users: List<Op> = ir.store.use_list(&self.data(ir).first_use).map(user).collect();
        for user in &users {
            ir.check_op(user.index);
        }
        users.into_iter().for_each(|user| ir.note(Change::Modified(user)));
        ir.note(Change::LostUse(self));
    }

    /// Makes the uses that `filter` accepts use `other` instead.
    #[track_caller]
    pub fn replace_uses_if(
        self,
        ir: &mut impl AsMut<Ir>,
        other: Value,
        mut filter: impl FnMut(&Ir, Use) -> bool,
    ) {
        let ir = ir.as_mut();
        let chosen: List<Use> = self.iter_uses(ir).filter(|&used| filter(ir, used)).collect();
        for Use { user, position } in chosen {
            user.set_operand(ir, position, other);
        }
    }
}
