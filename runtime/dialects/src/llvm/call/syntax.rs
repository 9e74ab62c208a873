//! The custom form of `llvm.call`.

use opsmith::attributes::{ArrayAttr, DenseI32ArrayAttr, FlatSymbolRefAttr, StringAttr, TypeAttr};
use opsmith::interfaces::{CallOpInterfaceMethods, Callee};
use opsmith::text::{Delimiter, OpParser, OpPrinter, Signature, TokenKind, UnresolvedOperand};
use opsmith::{List, OpState, OpSyntax, Result, Type};

use crate::llvm::branch::parse_typed_operands;
use crate::llvm::{
    CConv, CConvAttr, CallOp, FastmathFlags, LLVMVoidType, TailCallKind, TailCallKindAttr,
    eat_case, print_case,
};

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
            let (operands, types) = parse_typed_operands(parser)?;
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
        state.set_attr(
            ctx,
            Self::C_CONV_ATTR,
            CConvAttr::new(ctx, eat_case(parser).unwrap_or(CConv::C)),
        );
        let kind = eat_case(parser).unwrap_or(TailCallKind::None);
        state.set_attr(ctx, Self::TAIL_CALL_KIND_ATTR, TailCallKindAttr::new(ctx, kind));
        let mut operands = List::from_iter(parser.parse_optional_operand()?);
        let is_direct = operands.is_empty();
        if is_direct {
            state.set_attr(
                ctx,
                Self::CALLEE_ATTR,
                FlatSymbolRefAttr::new(ctx, parser.parse_symbol_name()?),
            );
        }
        parser.punct(TokenKind::LParen)?;
        operands.extend(parser.parse_operand_list()?);
        parser.punct(TokenKind::RParen)?;
        if parser.eat_keyword("vararg") {
            parser.punct(TokenKind::LParen)?;
            state.set_attr(
                ctx,
                Self::VAR_CALLEE_TYPE_ATTR,
                TypeAttr::new(ctx, parser.parse_type()?),
            );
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
            state.set_attr(ctx, Self::OP_BUNDLE_TAGS_ATTR, tags);
        }
        let sizes = Vec::from_iter(bundles.iter().map(|bundle| bundle.operands.len() as i32));
        state.set_attr(ctx, Self::OP_BUNDLE_SIZES_ATTR, DenseI32ArrayAttr::new(ctx, &sizes));
        let segments = [operands.len() as i32, sizes.iter().sum()];
        state.set_attr(
            ctx,
            Self::OPERAND_SEGMENT_SIZES_ATTR,
            DenseI32ArrayAttr::new(ctx, &segments),
        );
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
    CallOp::FASTMATH_FLAGS_ATTR,
    CallOp::C_CONV_ATTR,
    CallOp::TAIL_CALL_KIND_ATTR,
    CallOp::ARG_ATTRS_ATTR,
    CallOp::CALLEE_ATTR,
    CallOp::OP_BUNDLE_SIZES_ATTR,
    CallOp::OP_BUNDLE_TAGS_ATTR,
    CallOp::OPERAND_SEGMENT_SIZES_ATTR,
    CallOp::RES_ATTRS_ATTR,
    CallOp::VAR_CALLEE_TYPE_ATTR,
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
}
