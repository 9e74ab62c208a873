//! Shows ops, values and blocks through `Display`.

use std::fmt;

use super::PrintOptions;
use super::names::Names;
use crate::ir::{Block, Ir, Op, Value};
use crate::text::print::display;

/// The names of all that is in an op, worked out once, for showing many of its parts.
///
/// ```
/// use opsmith::text::{self, AsmState, PrintOptions};
///
/// let ir = &mut opsmith::Ir::new(&opsmith::Context::new());
/// let module = text::parse(ir, "%x = unrealized_conversion_cast to i32")?;
/// let state = AsmState::new(ir, module, PrintOptions::new());
/// for op in module.region(ir, 0).iter_ops(ir) {
///     assert_eq!(state.display_op(op).to_string(), "%0 = unrealized_conversion_cast to i32");
///     assert_eq!(state.display_value(op.result(ir, 0)).to_string(), "%0");
/// }
/// # Ok::<(), opsmith::Diagnostic>(())
/// ```
pub struct AsmState<'a> {
    pub(super) ir: &'a Ir,
    pub(super) names: Names,
    pub(super) options: PrintOptions,
}

impl<'a> AsmState<'a> {
    /// Names `root`'s results and all that is in it. If it does not verify, ops show in the
    /// generic form.
    pub fn new(ir: &'a Ir, root: impl Into<Op>, mut options: PrintOptions) -> Self {
        let root = root.into();
        options.generic = options.generic || !options.assume_verified && root.verify(ir).is_err();
        Self { ir, names: Names::new(ir, root, options), options }
    }

    /// The text of the root or of an op in it, with no final newline.
    pub fn display_op(&self, op: impl Into<Op>) -> impl fmt::Display + fmt::Debug {
        let op = op.into();
        fmt::from_fn(move |f| {
            let mut text = Vec::new();
            self.write(op, &[], &mut text).map_err(|_| fmt::Error)?;
            f.write_str(&String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or(&text)))
        })
    }

    /// The name of a value, such as `%3` or `%pair#1`.
    pub fn display_value(&self, value: Value) -> impl fmt::Display + fmt::Debug {
        display(self.ir, move |printer| self.names.write_value(printer, value))
    }

    /// The name of a block, such as `^bb1`.
    pub fn display_block(&self, block: Block) -> impl fmt::Display + fmt::Debug {
        display(self.ir, move |printer| self.names.write_block(printer, block))
    }
}

impl Value {
    /// Its name when the IR around it is printed, such as `%3` or `%pair#1`.
    ///
    /// That names all the values in the regions around it. To show many, use an [`AsmState`].
    pub fn display(self, ir: &Ir) -> impl fmt::Display + fmt::Debug {
        display(ir, move |printer| {
            let owner = self.defining_op(ir).or_else(|| self.block(ir)?.parent(ir));
            let state = owner.map(|op| AsmState::new(ir, op, PrintOptions::new()));
            state.map(|state| state.names).unwrap_or_default().write_value(printer, self);
        })
    }
}

/// Shows an op as text, with no final newline. Made by [`Op::display`].
#[derive(Clone, Copy)]
pub struct OpDisplay<'a> {
    ir: &'a Ir,
    op: Op,
    options: PrintOptions,
}

impl Op {
    /// Its text, as [`print()`](crate::text::print) writes it.
    ///
    /// That names all the values in the regions around it. To show many ops, use an [`AsmState`].
    pub fn display(self, ir: &Ir) -> OpDisplay<'_> {
        self.display_with(ir, PrintOptions::new())
    }

    /// Its text, with these options.
    pub fn display_with(self, ir: &Ir, options: PrintOptions) -> OpDisplay<'_> {
        OpDisplay { ir, op: self, options }
    }

    /// Its text as a message quotes it, which it has even if it is invalid.
    pub(crate) fn display_for_error(self, ir: &Ir) -> OpDisplay<'_> {
        self.display_with(ir, PrintOptions::new().generic(true).local_scope(true))
    }
}

impl fmt::Display for OpDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        AsmState::new(self.ir, self.op, self.options).display_op(self.op).fmt(f)
    }
}

/// Shows the same as `Display`.
impl fmt::Debug for OpDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
