//! Bounds how deeply values nest, and finds the stack for it.

use super::Parser;
use crate::attributes::Location;
use crate::diagnostic::{Diagnostic, Result};
use crate::text::stack::Room;

/// How deeply types, attributes, locations and affine expressions may nest in text, directly or
/// through aliases.
pub const MAX_VALUE_NESTING: u32 = 1024;

/// The levels that are read without a look at the stack.
const SHALLOW: u32 = 4;

/// Where the parser is running.
///
/// Syntax hooks take any amount of stack for a level. So a value that turns out to be deep is given
/// up and read again on a large stack, which costs one thread however wide the value is.
#[derive(Clone, Copy)]
pub(super) enum Stack {
    /// On the caller's, outside any value.
    Outside,
    /// On the caller's, in a value.
    FirstAttempt(Room),
    /// On the caller's, returning from a value that is too deep for it.
    GivingUp,
    /// On a large one.
    Large,
}

impl Parser<'_> {
    /// Runs `parse` one level deeper. Every recursion of the parser passes through here.
    #[inline(always)]
    pub(crate) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting >= SHALLOW {
            self.check_depth()?;
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    /// As [`Self::nested`], for a whole value. It may call `parse` twice.
    #[inline(always)]
    pub(crate) fn nested_value<T: Send>(
        &mut self,
        parse: impl Fn(&mut Self) -> Result<T> + Sync,
    ) -> Result<T> {
        if !matches!(self.stack, Stack::Outside) {
            return self.nested(parse);
        }
        let start = (self.offset(), self.custom_op, self.allowance);
        let mut room = Room::on_callers_stack();
        self.stack = Stack::FirstAttempt(room);
        let mut result = self.nested(&parse);
        if let Stack::GivingUp = self.stack {
            (_, self.custom_op, self.allowance) = start;
            self.reset(start.0);
            self.stack = Stack::Large;
            result = room.detour(|_| self.nested(&parse));
        }
        self.stack = Stack::Outside;
        result
    }

    #[inline(never)]
    fn check_depth(&mut self) -> Result<()> {
        if matches!(self.stack, Stack::FirstAttempt(room) if room.is_used_up()) {
            self.stack = Stack::GivingUp;
        }
        match self.stack {
            Stack::GivingUp => Err(Diagnostic::error(
                self.ctx,
                Location::UNKNOWN,
                "this value needs a larger stack",
            )),
            _ if self.nesting >= MAX_VALUE_NESTING => Err(self.too_deep(self.offset())),
            _ => Ok(()),
        }
    }

    #[cold]
    pub(super) fn too_deep(&self, offset: usize) -> Diagnostic {
        self.fail_at(
            offset,
            format_args!("types and attributes may nest at most {MAX_VALUE_NESTING} levels deep"),
        )
    }
}
