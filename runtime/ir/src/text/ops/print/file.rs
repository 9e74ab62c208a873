//! The entry points: an op with the aliases and resources that it needs.

use std::io::{self, Write};

use super::{AsmState, OpPrinter, Scope, Sink};
use crate::ir::{Ir, Op};
use crate::text::{ExternalResource, Printer};

/// Writes an op and a final newline. [`PrintOptions`] has the choices.
///
/// An op that is in no block comes with its aliases and resources, so the text is a whole file.
///
/// # Errors
///
/// If `out` fails.
pub fn print(ir: &Ir, op: impl Into<Op>, out: impl Write) -> io::Result<()> {
    PrintOptions::new().print(ir, op, out)
}

/// How ops are written. Each choice is off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PrintOptions {
    pub(super) generic: bool,
    pub(super) debug_info: bool,
    pub(super) local_scope: bool,
    pub(super) unique_ids: bool,
    pub(super) skip_regions: bool,
    pub(super) assume_verified: bool,
}

impl PrintOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes every op in the generic form.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Writes locations.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Writes no aliases or resources, and numbers values from the nearest isolated op.
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Does not reuse a number in sibling regions.
    pub fn unique_ids(self, unique_ids: bool) -> Self {
        Self { unique_ids, ..self }
    }

    /// Writes each region as `{...}`.
    pub fn skip_regions(self, skip_regions: bool) -> Self {
        Self { skip_regions, ..self }
    }

    /// Does not verify the op first. Otherwise one that does not verify is written in the generic
    /// form, because custom forms rely on what the verifier checks.
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }

    /// As [`print()`], with these options.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn print(self, ir: &Ir, op: impl Into<Op>, out: impl Write) -> io::Result<()> {
        self.print_with_resources(ir, op, &[], out)
    }

    /// As [`Self::print`], with these `external_resources` at the end of the file.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn print_with_resources(
        self,
        ir: &Ir,
        op: impl Into<Op>,
        resources: &[ExternalResource],
        mut out: impl Write,
    ) -> io::Result<()> {
        let op = op.into();
        AsmState::new(ir, op, self).write(op, resources, &mut out)
    }
}

impl AsmState<'_> {
    pub(super) fn write(
        &self,
        op: Op,
        resources: &[ExternalResource],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Self { ir, ref names, options } = *self;
        let scope = Scope { ir, names, options, default_dialect: "builtin", inner_dialect: "" };
        let mut printer = OpPrinter::new(Printer::new(ir), scope, Default::default());
        printer.sink = Some(Sink { out, status: Ok(()) });
        if op.block(ir).is_some() || options.local_scope {
            printer.print_op(op);
            printer.newline();
        } else {
            printer.print_file(op, resources);
        }
        printer.flush();
        printer.sink.map_or(Ok(()), |sink| sink.status)
    }
}

impl OpPrinter<'_> {
    fn print_file(&mut self, op: Op, resources: &[ExternalResource]) {
        if self.scope.options.debug_info || self.needs_survey() {
            self.begin_survey();
            self.print_op(op);
            self.end_survey();
        }
        self.printer.print_aliases(false, Sink::drain(&mut self.sink));
        self.print_op(op);
        self.newline();
        self.printer.print_aliases(true, Sink::drain(&mut self.sink));
        self.printer.print_resources(resources, Sink::drain(&mut self.sink));
    }
}
