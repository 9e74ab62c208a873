//! Checks `llvm.call` against the type that it states, and against its callee.

use opsmith::analysis::SymbolTables;
use opsmith::attributes::{LocationKind, StringAttr};
use opsmith::interfaces::SymbolUserOpInterfaceMethods;
use opsmith::{Attribute, Ir, Location, Result, Type, Verify};

use crate::common::checks::{error_at, first_difference};
use crate::llvm::attributes::is_opaque;
use crate::llvm::{CallOp, LLVMFuncOp, LLVMFunctionType, LLVMPointerType};

impl CallOp {
    fn result_type(self, ir: &Ir) -> Option<Type> {
        self.result(ir).map(|result| result.ty(ir))
    }

    /// Checks the call against the variadic type that it states.
    fn check_stated_type(self, ir: &Ir, stated: LLVMFunctionType) -> Result<(), String> {
        let (given, wanted) = (self.argument_types(ir), stated.inputs(ir));
        if !stated.var_arg(ir) {
            return Err("expected var_callee_type to be a variadic function type".to_owned());
        }
        if wanted.len() > given.len() {
            let count = given.len();
            return Err(format!("expected var_callee_type to have at most {count} parameters"));
        }
        if let Some((_, pair)) = first_mismatch(ir, &wanted, &given) {
            return Err(format!("var_callee_type parameter type mismatch: {pair}"));
        }
        match self.result_type(ir) {
            None if stated.result(ir).is_none() => Ok(()),
            None => Err("expected var_callee_type to return void".to_owned()),
            Some(ty) => first_mismatch(ir, &[stated.return_type(ir)], &[ty])
                .map_or(Ok(()), |(_, pair)| {
                    Err(format!("var_callee_type return type mismatch: {pair}"))
                }),
        }
    }

    /// Checks the call against the type of the function that it names.
    fn check_callee_type(self, ir: &Ir, ty: LLVMFunctionType) -> Result<(), String> {
        let (given, wanted) = (self.argument_types(ir), ty.inputs(ir));
        let (count, least) = (given.len(), wanted.len());
        if !ty.var_arg(ir) && count != least {
            return Err(format!(
                "incorrect number of operands ({count}) for callee (expecting: {least})"
            ));
        }
        if ty.var_arg(ir) && self.var_callee_type(ir).is_none() {
            return Err("missing var_callee_type attribute for vararg call".to_owned());
        }
        if count < least {
            return Err(format!(
                "incorrect number of operands ({count}) for varargs callee (expecting at least: {least})"
            ));
        }
        if let Some((at, pair)) = first_mismatch(ir, &given, &wanted) {
            return Err(format!("operand type mismatch for operand {at}: {pair}"));
        }
        match (self.result_type(ir), ty.result(ir)) {
            (None, Some(_)) => Err("expected function call to produce a value".to_owned()),
            (Some(_), None) => {
                Err("calling function with void result must not produce values".to_owned())
            }
            (given, wanted) => first_mismatch(ir, given.as_slice(), wanted.as_slice())
                .map_or(Ok(()), |(_, pair)| Err(format!("result type mismatch: {pair}"))),
        }
    }
}

/// Where two lists first differ, and the two types as text.
fn first_mismatch(ir: &Ir, a: &[Type], b: &[Type]) -> Option<(usize, String)> {
    let at = first_difference(a, b)?;
    Some((at, format!("'{}' != '{}'", a[at].display(ir), b[at].display(ir))))
}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let tags: &[Attribute] = self.op_bundle_tags(ir).map_or(&[], |tags| tags.elements(ir));
        if !tags.iter().all(|tag| tag.is::<StringAttr>(ir)) {
            return Err(error_at(ir, self, "operand bundle tag must be a StringAttr"));
        }
        let (wanted, given) = (self.op_bundle_sizes(ir).len(), tags.len());
        if given != wanted {
            let message =
                format!("expected {wanted} operand bundle tags, but actually got {given}");
            return Err(error_at(ir, self, message));
        }
        if self.callee_attr(ir).is_none() {
            let Some(ty) = self.callee_operands(ir).first().map(|pointer| pointer.ty(ir)) else {
                return Err(
                    self.error(ir, "must have either a `callee` attribute or at least an operand")
                );
            };
            if !ty.is::<LLVMPointerType>(ir) {
                let message =
                    format!("indirect call expects a pointer as callee: '{}'", ty.display(ir));
                return Err(self.error(ir, message));
            }
        }
        let stated = self.var_callee_type(ir);
        stated.map_or(Ok(()), |ty| self.check_stated_type(ir, ty)).map_err(|it| self.error(ir, it))
    }
}

impl SymbolUserOpInterfaceMethods for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        let Some(symbol) = self.callee_attr(ir) else { return Ok(()) };
        let names_no =
            |what| self.error(ir, format!("'{}' does not reference a {what}", symbol.value(ir)));
        let callee = tables.lookup(ir, self, symbol);
        let callee = callee.ok_or_else(|| names_no("symbol in the current scope"))?;
        let callee: LLVMFuncOp =
            callee.cast(ir).ok_or_else(|| names_no("valid LLVM function or IFunc"))?;
        if self.location(ir) == Location::UNKNOWN
            && !callee.body(ir).is_empty(ir)
            && has_debug_info(ir, callee)
            && self.ancestor(ir).is_some_and(|caller| has_debug_info(ir, caller))
        {
            let message = "inlinable function call in a function with a DISubprogram location must have a debug location";
            return Err(error_at(ir, self, message));
        }
        self.check_callee_type(ir, callee.function_type(ir)).map_err(|it| self.error(ir, it))
    }
}

fn has_debug_info(ir: &Ir, function: LLVMFuncOp) -> bool {
    let is_subprogram = |metadata| is_opaque(ir, metadata, "di_subprogram");
    let has_subprogram = |kind| matches!(kind, LocationKind::Fused(fused) if fused.metadata(ir).is_some_and(is_subprogram));
    function.location(ir).find(ir, has_subprogram).is_some()
}
