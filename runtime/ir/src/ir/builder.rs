//! Makes ops at a moving point.

use std::ops::{Deref, DerefMut};

use super::{Block, InsertPoint, Ir, IrMap, Op, OpParts, OpState, Value};
use crate::attributes::Location;
use crate::context::IntoIdentifier;
use crate::registry::OpName;

/// Makes ops one after another at a point in a block. It derefs to the [`Ir`].
#[derive(Debug)]
pub struct Builder<'a> {
    ir: &'a mut Ir,
    point: Option<InsertPoint>,
    location: Location,
}

impl<'a> Builder<'a> {
    /// Leaves new ops in no block.
    #[inline]
    pub fn detached(ir: &'a mut Ir) -> Self {
        Self { ir, point: None, location: Location::UNKNOWN }
    }

    /// Puts new ops at `point`. Beside an op, they take that op's location.
    #[inline]
    #[track_caller]
    pub fn at(ir: &'a mut impl AsMut<Ir>, point: InsertPoint) -> Self {
        let ir = ir.as_mut();
        let location = match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => op.location(ir),
            InsertPoint::Start(_) | InsertPoint::End(_) => Location::UNKNOWN,
        };
        Self { ir, point: Some(point), location }
    }

    /// Puts new ops at the end of `block`.
    pub fn at_end(ir: &'a mut impl AsMut<Ir>, block: Block) -> Self {
        Self::at(ir, InsertPoint::End(block))
    }

    /// Puts new ops at the start of `block`.
    pub fn at_start(ir: &'a mut impl AsMut<Ir>, block: Block) -> Self {
        Self::at(ir, InsertPoint::Start(block))
    }

    /// Puts new ops before `op`, with its location.
    #[track_caller]
    pub fn before(ir: &'a mut impl AsMut<Ir>, op: impl Into<Op>) -> Self {
        Self::at(ir, InsertPoint::Before(op.into()))
    }

    /// Puts new ops after `op`, with its location.
    #[track_caller]
    pub fn after(ir: &'a mut impl AsMut<Ir>, op: impl Into<Op>) -> Self {
        Self::at(ir, InsertPoint::After(op.into()))
    }

    /// A builder with the same location that puts new ops at the end of `block`.
    pub fn in_block(&mut self, block: Block) -> Builder<'_> {
        Builder { ir: self.ir, point: Some(InsertPoint::End(block)), location: self.location }
    }

    /// Where the next op goes.
    #[inline]
    pub fn point(&self) -> Option<InsertPoint> {
        self.point
    }

    /// Sets where the next op goes.
    #[inline]
    pub fn set_point(&mut self, point: InsertPoint) -> &mut Self {
        self.point = Some(point);
        self
    }

    /// The location that new ops get.
    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    /// Sets the location that new ops get.
    #[inline]
    pub fn set_location(&mut self, location: impl Into<Location>) -> &mut Self {
        self.location = location.into();
        self
    }

    /// Starts an op of any name, at the builder's location.
    pub fn state(&self, name: impl IntoIdentifier) -> OpState {
        OpState::new(OpName::new(self, name), self.location)
    }

    /// Makes an op and inserts it.
    #[inline]
    #[track_caller]
    pub fn create(&mut self, state: &OpState) -> Op {
        self.create_from(&state.parts())
    }

    /// Makes an op and inserts it.
    #[track_caller]
    pub fn create_from(&mut self, parts: &OpParts<'_>) -> Op {
        let Some(point) = self.point else { return self.ir.create_op(parts) };
        let (block, next) = point.resolve(self.ir);
        if !parts.regions.is_empty() {
            // The point may be inside one of them, which `insert` refuses.
            let op = self.ir.create_op(parts);
            return self.insert(op);
        }
        let op = self.ir.create_op_at(parts, block, next);
        self.advance(op);
        op
    }

    /// Inserts an op that exists, from wherever it is.
    #[track_caller]
    pub fn insert(&mut self, op: Op) -> Op {
        if let Some(point) = self.point {
            op.move_to(self.ir, point);
            self.advance(op);
        }
        op
    }

    /// Inserts a [clone](Op::clone_with) of `op`.
    #[track_caller]
    pub fn insert_clone(&mut self, op: impl Into<Op>, map: &mut IrMap) -> Op {
        let clone = op.into().clone_with(self.ir, map);
        self.insert(clone)
    }

    #[inline]
    fn advance(&mut self, inserted: Op) {
        if let Some(point @ (InsertPoint::After(_) | InsertPoint::Start(_))) = &mut self.point {
            *point = InsertPoint::After(inserted);
        }
    }

    /// Erases `op`. A point beside it stays where it was.
    #[track_caller]
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        if let Some(point @ (InsertPoint::Before(beside) | InsertPoint::After(beside))) = self.point
            && beside == op
        {
            let end = InsertPoint::End(point.block(self.ir));
            self.point = Some(op.next(self.ir).map_or(end, InsertPoint::Before));
        }
        op.erase(self.ir);
    }

    /// Makes the users of `op` use `values` instead, and [erases](Self::erase) it.
    #[track_caller]
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        op.replace_all_uses_with(self.ir, values);
        self.erase(op);
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

impl AsMut<Ir> for Builder<'_> {
    #[inline]
    fn as_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
