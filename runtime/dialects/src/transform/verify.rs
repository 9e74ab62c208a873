//! Checks scripts before they run.

use std::collections::HashMap;
use std::ops::Range;

use opsmith::analysis::SymbolTables;
use opsmith::attributes::{StringAttr, SymbolRefAttr};
use opsmith::interfaces::{
    CallOpInterfaceMethods, Callee, FunctionOpInterface, SymbolUserOpInterfaceMethods,
};
use opsmith::text::{OpParser, OpPrinter};
use opsmith::{
    Attribute, Ir, NamedAttribute, NativeTrait, Op, OpState, OpSyntax, Result, Type, Verify,
    VerifyOpAttribute,
};

use super::{
    ConsumedAttr, IncludeOp, NamedSequenceOp, ReadonlyAttr, SilenceTrackingFailuresAttr,
    TargetTagAttr, TransformDialect, TransformHandleTypeInterface, TransformOpInterface,
    WithNamedSequenceAttr, YieldOp,
};
use crate::common::checks::{error_at, first_difference, verify_argument_types};

impl OpSyntax for NamedSequenceOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parser.parse_function_op(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.print_function_op(*self);
    }
}

/// What a sequence says that it does to an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Marks {
    pub consumed: bool,
    pub readonly: bool,
}

impl NamedSequenceOp {
    pub(super) fn marks(self, ir: &Ir, argument: usize) -> Marks {
        let attrs =
            self.cast::<FunctionOpInterface>(ir).and_then(|it| it.argument_attrs(ir, argument));
        let has = |name| attrs.is_some_and(|attrs| attrs.get(ir, name).is_some());
        Marks { consumed: has(ConsumedAttr::SCOPED_NAME), readonly: has(ReadonlyAttr::SCOPED_NAME) }
    }

    fn check_marks(self, ir: &Ir, are_required: bool) -> Result<()> {
        for at in 0..self.function_type(ir).inputs(ir).len() {
            let message = match self.marks(ir, at) {
                Marks { consumed: true, readonly: true } => {
                    format!("argument #{at} cannot be both readonly and consumed")
                }
                Marks { consumed: false, readonly: false } if are_required => {
                    "must provide consumed/readonly status for arguments of external or called ops"
                        .into()
                }
                _ => continue,
            };
            return Err(error_at(ir, self, message));
        }
        Ok(())
    }

    fn check_terminator(self, ir: &Ir, terminator: Op) -> Result<()> {
        if !terminator.is::<YieldOp>(ir) {
            let error = error_at(ir, self, "expected 'transform.yield' as terminator");
            return Err(error.with_note(ir, terminator.location(ir), "terminator"));
        }
        let (given, wanted) = (terminator.operand_types(ir), self.function_type(ir).results(ir));
        let message = match first_difference(&given, wanted) {
            _ if given.len() != wanted.len() => {
                "expected terminator to have as many operands as the parent op has results".into()
            }
            Some(at) => format!(
                "the type of the terminator operand #{at} must match the type of the corresponding parent op result ('{}' vs '{}')",
                given[at].display(ir),
                wanted[at].display(ir)
            ),
            None => return Ok(()),
        };
        Err(error_at(ir, terminator, message))
    }
}

impl Verify for NamedSequenceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let table = self.ancestors(ir).find(|op| op.has_trait(ir, NativeTrait::SymbolTable));
        if let Some(table) = table.filter(|&table| !WithNamedSequenceAttr::has(ir, table)) {
            let name = WithNamedSequenceAttr::SCOPED_NAME;
            let message = format!("expects the parent symbol table to have the '{name}' attribute");
            let note = "symbol table operation";
            return Err(error_at(ir, self, message).with_note(ir, table.location(ir), note));
        }
        let is_transform = |op: &Op| op.is::<Self>(ir) || op.is::<TransformOpInterface>(ir);
        if let Some(outer) = self.ancestors(ir).find(is_transform) {
            let error = error_at(ir, self, "cannot be defined inside another transform op");
            return Err(error.with_note(ir, outer.location(ir), "ancestor transform op"));
        }
        let Some(block) = self.body(ir).entry(ir) else { return self.check_marks(ir, true) };
        match block.last_op(ir) {
            Some(terminator) => self.check_terminator(ir, terminator)?,
            None => return Err(error_at(ir, self, "expected a non-empty body block")),
        }
        self.check_marks(ir, false)
    }
}

impl SymbolUserOpInterfaceMethods for NamedSequenceOp {
    /// Whether an include consumes a handle depends on the sequence that it names.
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        for (at, argument) in self.body(ir).arguments(ir).into_iter().enumerate() {
            let mut is_consumed = || {
                argument.iter_uses(ir).any(|used| {
                    let user = used.user.cast::<TransformOpInterface>(ir);
                    user.is_some_and(|user| user.consumes(ir, used.position, tables))
                })
            };
            if self.marks(ir, at).readonly && is_consumed() {
                let message =
                    format!("argument #{at} is consumed in the body but is not marked as such");
                return Err(error_at(ir, self, message));
            }
        }
        Ok(())
    }
}

impl IncludeOp {
    pub(super) fn sequence(self, ir: &Ir, tables: &mut SymbolTables) -> Option<NamedSequenceOp> {
        tables.lookup_as(ir, self, self.target(ir))
    }
}

impl CallOpInterfaceMethods for IncludeOp {
    fn callable(self, ir: &Ir) -> Callee {
        Callee::Symbol(self.target(ir))
    }

    fn argument_range(self, ir: &Ir) -> Range<usize> {
        0..self.num_operands(ir)
    }
}

impl SymbolUserOpInterfaceMethods for IncludeOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        let Some(sequence) = self.sequence(ir, tables) else {
            return Err(self.error(ir, "does not reference a named transform sequence"));
        };
        let ty = sequence.function_type(ir);
        if self.num_operands(ir) != ty.inputs(ir).len() {
            return Err(error_at(ir, self, "incorrect number of operands for callee"));
        }
        verify_argument_types(ir, *self, ty.inputs(ir))?;
        let (given, wanted) = (self.result_types(ir), ty.results(ir));
        if given.len() != wanted.len() {
            return Err(error_at(ir, self, "incorrect number of results for callee"));
        }
        let is_handle = |ty: &Type| ty.is::<TransformHandleTypeInterface>(ir);
        if let Some(at) = given.iter().zip(wanted).position(|(a, b)| is_handle(a) != is_handle(b)) {
            return Err(self.error(ir, format!(
                "type of result #{at} must implement the same transform dialect interface as the corresponding callee result"
            )));
        }
        sequence.check_marks(ir, true)
    }
}

impl VerifyOpAttribute for TransformDialect {
    fn verify_op_attribute(ir: &Ir, op: Op, attribute: NamedAttribute) -> Result<()> {
        let (name, value) = (attribute.name.as_str(ir), attribute.value);
        let complaint = match name {
            WithNamedSequenceAttr::SCOPED_NAME if op.has_trait(ir, NativeTrait::SymbolTable) => {
                return refuse_recursion(ir, op);
            }
            WithNamedSequenceAttr::SCOPED_NAME => {
                "attribute can only be attached to operations with symbol tables"
            }
            TargetTagAttr::SCOPED_NAME if value.is::<StringAttr>(ir) => return Ok(()),
            TargetTagAttr::SCOPED_NAME => "attribute must be a string",
            ConsumedAttr::SCOPED_NAME
            | ReadonlyAttr::SCOPED_NAME
            | SilenceTrackingFailuresAttr::SCOPED_NAME => match value {
                Attribute::UNIT => return Ok(()),
                _ => "must be a unit attribute",
            },
            _ => return Err(error_at(ir, op, format!("unknown attribute: \"{name}\""))),
        };
        Err(error_at(ir, op, format!("\"{name}\" {complaint}")))
    }
}

/// Checks that no sequence directly in `table` includes itself, however indirectly. A reference
/// only leads inwards, so every cycle stays in one table. The ops inside may be invalid.
fn refuse_recursion(ir: &Ir, table: Op) -> Result<()> {
    let mut tables = SymbolTables::new();
    let mut included = |sequence: Op| {
        let includes = sequence.walker().collect::<IncludeOp>(ir).into_iter();
        let symbols = includes.filter_map(|it| it.attr(ir, "target")?.cast::<SymbolRefAttr>(ir));
        let targets = symbols.filter_map(|symbol| tables.lookup_in(ir, table, symbol));
        Vec::from_iter(targets.filter(|target| target.parent(ir) == Some(table)))
    };
    // A sequence maps to whether it is still on the path.
    let mut seen = HashMap::new();
    let inside = table.regions(ir).into_iter().flat_map(|region| region.iter_ops(ir));
    let mut starts = Vec::from_iter(inside.filter(|op| op.is::<NamedSequenceOp>(ir)));
    starts.reverse();
    let mut path = vec![(table, starts)];
    while let Some((_, targets)) = path.last_mut() {
        match targets.pop().map(|target| (target, seen.get(&target))) {
            None => seen.extend(path.pop().map(|(done, _)| (done, false))),
            Some((target, None)) => {
                seen.insert(target, true);
                path.push((target, included(target)));
            }
            Some((_, Some(false))) => {}
            Some((target, Some(true))) => {
                let mut cycle = path
                    .iter()
                    .map(|step| step.0)
                    .skip_while(|&op| op != target)
                    .collect::<Vec<_>>();
                let last = cycle.pop().unwrap_or(target);
                let error = error_at(ir, last, "recursion not allowed in named sequences");
                return Err(cycle.iter().rev().fold(error, |error, op| {
                    error.with_note(ir, op.location(ir), "operation on recursion stack")
                }));
            }
        }
    }
    Ok(())
}
