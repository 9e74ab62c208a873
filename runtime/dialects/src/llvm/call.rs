//! `llvm.call`.

use std::ops::Range;

use opsmith::analysis::SymbolTables;
use opsmith::attributes::{ArrayAttr, DenseI32ArrayAttr, FlatSymbolRefAttr, StringAttr, TypeAttr};
use opsmith::interfaces::{CallOpInterfaceMethods, Callee, SymbolUserOpInterfaceMethods};
use opsmith::text::{Delimiter, OpParser, OpPrinter, Signature, TokenKind, UnresolvedOperand};
use opsmith::{Attribute, Builder, Ir, List, OpState, OpSyntax, Result, Type, Value, Verify};

use super::{
    AliasAnalysisOpInterfaceMethods, CConv, CConvAttr, CallOp, FastmathFlags, LLVMFuncOp,
    LLVMFunctionType, LLVMPointerType, LLVMVoidType, TailCallKind, TailCallKindAttr, eat_case,
    fault, print_case,
};

impl CallOp {
    /// Builds a call of `function`.
    pub fn of(b: &mut Builder<'_>, function: LLVMFuncOp, arguments: &[Value]) -> Self {
        let (ty, name) = (function.function_type(b), function.sym_name(b).to_owned());
        let call = Self::build(b, ty.result(b), arguments, &[]);
        let (convention, variadic_type) = (function.c_conv(b), ty.var_arg(b).then_some(ty));
        call.set_callee(b, Some(&name));
        call.set_c_conv(b, convention);
        call.set_var_callee_type(b, variadic_type);
        call
    }

    fn arguments(self, ir: &Ir) -> List<Value> {
        self.operands_in(ir, self.argument_range(ir))
    }

    fn argument_types(self, ir: &Ir) -> List<Type> {
        self.arguments(ir).into_iter().map(|argument| argument.ty(ir)).collect()
    }

    fn result_type(self, ir: &Ir) -> Option<Type> {
        self.result_types(ir).first().copied()
    }
}

impl CallOpInterfaceMethods for CallOp {
    fn callable(self, ir: &Ir) -> Callee {
        let symbol = self.callee_attr(ir).map(|symbol| Callee::Symbol(symbol.into()));
        symbol.unwrap_or_else(|| Callee::Value(self.operand(ir, 0)))
    }

    fn argument_range(self, ir: &Ir) -> Range<usize> {
        let end = self.operand_range(ir, 0).end;
        usize::from(self.callee_attr(ir).is_none()).min(end)..end
    }
}

impl AliasAnalysisOpInterfaceMethods for CallOp {
    fn accessed_operands(self, ir: &Ir) -> List<Value> {
        let mut pointers = self.arguments(ir);
        pointers.retain(|value| value.ty(ir).is::<LLVMPointerType>(ir));
        pointers
    }
}

/// `"tag"(%a, ... : types)`.
struct Bundle {
    tag: StringAttr,
    operands: List<UnresolvedOperand>,
    types: List<Type>,
}

fn parse_bundles(parser: &mut OpParser<'_>) -> Result<Vec<Bundle>> {
    let mut bundles = Vec::new();
    if parser.at(TokenKind::LSquare) {
        parser.parse_list(Delimiter::Square, "", |parser| {
            let Some(tag) = parser.parse_optional_string() else {
                return Err(parser.error("expect operand bundle tag"));
            };
            let tag = StringAttr::new(parser.context(), &*tag);
            let (operands, types) = super::branch::parse_typed_operands(parser)?;
            bundles.push(Bundle { tag, operands, types });
            Ok(())
        })?;
    }
    Ok(bundles)
}

/// Reads `(type {attributes}, ...) -> results`.
fn parse_signature(parser: &mut OpParser<'_>) -> Result<Signature> {
    let start = parser.offset();
    let signature = parser.parse_function_signature(false)?;
    if signature.arguments.iter().any(|argument| argument.name.is_some()) {
        return Err(parser.error_at(start, "expected trailing function type"));
    }
    // A function may leave out `-> ()`, and a call may not.
    let read = &parser.source()[start..parser.previous_end()];
    let backwards = read.iter().rev().filter(|byte| !byte.is_ascii_whitespace());
    if signature.results.is_empty() && !backwards.take(3).eq(b")(>") {
        return Err(parser.error("expected '->'"));
    }
    Ok(signature)
}

impl OpSyntax for CallOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let ctx = parser.context();
        state.set_attr(ctx, "CConv", CConvAttr::new(ctx, eat_case(parser).unwrap_or(CConv::C)));
        let kind = eat_case(parser).unwrap_or(TailCallKind::None);
        state.set_attr(ctx, "TailCallKind", TailCallKindAttr::new(ctx, kind));
        let mut operands = List::from_iter(parser.parse_optional_operand()?);
        let is_direct = operands.is_empty();
        if is_direct {
            state.set_attr(ctx, "callee", FlatSymbolRefAttr::new(ctx, parser.parse_symbol_name()?));
        }
        parser.punct(TokenKind::LParen)?;
        operands.extend(parser.parse_operand_list()?);
        parser.punct(TokenKind::RParen)?;
        if parser.eat_keyword("vararg") {
            parser.punct(TokenKind::LParen)?;
            state.set_attr(ctx, "var_callee_type", TypeAttr::new(ctx, parser.parse_type()?));
            parser.punct(TokenKind::RParen)?;
        }
        let bundles = parse_bundles(parser)?;
        parser.parse_optional_attr_dict(state)?;

        let position = parser.offset();
        parser.punct(TokenKind::Colon)?;
        let mut types = List::<Type>::new();
        if !is_direct {
            types.push(parser.parse_type()?);
            if !parser.eat(TokenKind::Comma) {
                return Err(
                    parser.error_at(position, "expected indirect call to have 2 trailing types")
                );
            }
        }
        let signature = parse_signature(parser)?;
        match signature.results[..] {
            [_, _, ..] => Err(parser.error_at(position, "expected function with 0 or 1 result")),
            [(ty, _)] if ty.is::<LLVMVoidType>(ctx) => {
                Err(parser.error_at(position, "expected a non-void result type"))
            }
            _ => Ok(()),
        }?;
        types.extend(signature.arguments.iter().map(|argument| argument.ty));
        state.results.extend(signature.results.iter().map(|result| result.0));
        signature.store_attributes(ctx, state);
        parser.resolve_operands(&operands, &types, position, state)?;

        for bundle in &bundles {
            parser.resolve_operands(&bundle.operands, &bundle.types, position, state)?;
        }
        if !bundles.is_empty() {
            let tags = ArrayAttr::from_iter(ctx, bundles.iter().map(|bundle| bundle.tag));
            state.set_attr(ctx, "op_bundle_tags", tags);
        }
        let sizes = Vec::from_iter(bundles.iter().map(|bundle| bundle.operands.len() as i32));
        state.set_attr(ctx, "op_bundle_sizes", DenseI32ArrayAttr::new(ctx, &sizes));
        let segments = [operands.len() as i32, sizes.iter().sum()];
        state.set_attr(ctx, "operandSegmentSizes", DenseI32ArrayAttr::new(ctx, &segments));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        print_case(printer, self.c_conv(ir), CConv::C);
        print_case(printer, self.tail_call_kind(ir), TailCallKind::None);
        printer.byte(b' ');
        let callee = self.callable(ir);
        match callee {
            Callee::Symbol(symbol) => printer.print_attribute(symbol),
            Callee::Value(pointer) => printer.print_operand(pointer),
        }
        printer.byte(b'(');
        printer.print_operands(self.arguments(ir));
        printer.byte(b')');
        if let Some(ty) = self.var_callee_type(ir) {
            printer.str(" vararg(");
            printer.print_type(ty);
            printer.byte(b')');
        }
        let bundles = self.op_bundle_operands(ir);
        if let Some(tags) = self.op_bundle_tags(ir).filter(|_| !bundles.is_empty()) {
            printer.str(" [");
            printer.print_separated(
                tags.elements(ir).iter().zip(bundles),
                |printer, (&tag, values)| {
                    printer.print_attribute(tag);
                    printer.byte(b'(');
                    if !values.is_empty() {
                        printer.print_operands(values.iter().copied());
                        printer.str(" : ");
                        printer.print_types(values.iter().map(|value| value.ty(ir)));
                    }
                    printer.byte(b')');
                },
            );
            printer.byte(b']');
        }
        let shows_flags = self.fastmath_flags(ir) != FastmathFlags::NONE;
        printer.print_attr_dict(*self, &ELIDED[usize::from(shows_flags)..]);
        printer.str(" : ");
        if let Callee::Value(pointer) = callee {
            printer.print_type(pointer.ty(ir));
            printer.str(", ");
        }
        self.print_signature(printer);
    }
}

/// The first is left out only where it has its default.
const ELIDED: &[&str] = &[
    "fastmathFlags",
    "CConv",
    "TailCallKind",
    "arg_attrs",
    "callee",
    "op_bundle_sizes",
    "op_bundle_tags",
    "operandSegmentSizes",
    "res_attrs",
    "var_callee_type",
];

impl CallOp {
    fn print_signature(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (inputs, results) = (self.argument_types(ir), self.result_types(ir));
        printer.print_function_signature(*self, &inputs, false, &results);
        if results.is_empty() {
            printer.str(" -> ()");
        }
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

    fn check_callee(self, ir: &Ir, tables: &mut SymbolTables) -> Result<(), String> {
        let Some(symbol) = self.callee_attr(ir) else { return Ok(()) };
        let name = symbol.value(ir);
        let Some(callee) = tables.lookup(ir, self, symbol) else {
            return Err(format!("'{name}' does not reference a symbol in the current scope"));
        };
        let Some(ty) = callee.cast::<LLVMFuncOp>(ir).map(|callee| callee.function_type(ir)) else {
            return Err(format!("'{name}' does not reference a valid LLVM function or IFunc"));
        };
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
    let at = a.iter().zip(b).position(|(a, b)| a != b)?;
    Some((at, format!("'{}' != '{}'", a[at].display(ir), b[at].display(ir))))
}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let tags: &[Attribute] = self.op_bundle_tags(ir).map_or(&[], |tags| tags.elements(ir));
        if !tags.iter().all(|tag| tag.is::<StringAttr>(ir)) {
            return fault(ir, self, "operand bundle tag must be a StringAttr");
        }
        let (wanted, given) = (self.op_bundle_sizes(ir).len(), tags.len());
        if given != wanted {
            let message =
                format!("expected {wanted} operand bundle tags, but actually got {given}");
            return fault(ir, self, message);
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
        self.check_callee(ir, tables).map_err(|message| self.error(ir, message))
    }
}
