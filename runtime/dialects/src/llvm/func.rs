//! `llvm.func` and `llvm.return`.

use opsmith::analysis::SymbolTables;
use opsmith::attributes::{IntegerAttr, StringAttr, SymbolRefAttr, TypeAttr};
use opsmith::interfaces::{
    CallableOpInterfaceMethods, FunctionOpInterfaceMethods, SymbolOpInterfaceMethods,
    SymbolUserOpInterfaceMethods,
};
use opsmith::text::{OpParser, OpPrinter, RegionStyle, Signature, TokenKind};
use opsmith::types::FunctionType;
use opsmith::{Context, Ir, Op, OpState, OpSyntax, Region, Result, Type, Verify, VerifyRegions};

use super::{
    CConv, CConvAttr, LLVMFuncOp, LLVMFunctionType, LLVMVoidType, Linkage, LinkageAttr, ReturnOp,
    UnnamedAddr, VScaleRangeAttr, Visibility, eat_case, is_compatible, print_case,
};
use crate::common::checks::error_at;

impl SymbolOpInterfaceMethods for LLVMFuncOp {}
impl FunctionOpInterfaceMethods for LLVMFuncOp {}

impl CallableOpInterfaceMethods for LLVMFuncOp {
    fn signature(self, ir: &Ir) -> Option<FunctionType> {
        let ty = self.function_type(ir);
        Some(FunctionType::new(ir, &ty.inputs(ir), ty.result(ir).as_slice()))
    }
}

fn function_type(ctx: &Context, signature: &Signature) -> Result<LLVMFunctionType, String> {
    let inputs = Vec::from_iter(signature.arguments.iter().map(|argument| argument.ty));
    let result = match signature.results[..] {
        [] => *LLVMVoidType::new(ctx),
        [(ty, _)] => ty,
        _ => return Err("expected zero or one function result".to_owned()),
    };
    if !inputs.iter().all(|&ty| is_compatible(ctx, ty)) {
        return Err("expected LLVM type for function arguments".to_owned());
    }
    if !is_compatible(ctx, result) {
        return Err(format!("expected LLVM type for function results'{}'", result.display(ctx)));
    }
    LLVMFunctionType::try_new(ctx, result, &inputs, signature.is_variadic)
        .map_err(|error| error.to_string())
}

impl OpSyntax for LLVMFuncOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let ctx = parser.context();
        let number = |value: u64| IntegerAttr::new(ctx, Type::I64, value.cast_signed());
        let linkage = eat_case(parser).unwrap_or(Linkage::External);
        state.set_attr(ctx, Self::LINKAGE_ATTR, LinkageAttr::new(ctx, linkage));
        let visibility = eat_case(parser).unwrap_or(Visibility::Default);
        state.set_attr(ctx, Self::VISIBILITY_ATTR, number(visibility.value()));
        let address = eat_case(parser).unwrap_or(UnnamedAddr::None);
        state.set_attr(ctx, Self::UNNAMED_ADDR_ATTR, number(address.value()));
        state.set_attr(
            ctx,
            Self::C_CONV_ATTR,
            CConvAttr::new(ctx, eat_case(parser).unwrap_or(CConv::C)),
        );

        let position = parser.offset();
        state.set_attr(ctx, Self::SYM_NAME_ATTR, StringAttr::new(ctx, parser.parse_symbol_name()?));
        let signature = parser.parse_function_signature(true)?;
        let ty = function_type(ctx, &signature).map_err(|fault| {
            parser.error_at(position, format!("failed to construct function type: {fault}"))
        })?;
        state.set_attr(ctx, Self::FUNCTION_TYPE_ATTR, TypeAttr::new(ctx, ty));

        if parser.eat_keyword("vscale_range") {
            let mut bound_after = |token| {
                parser.punct(token)?;
                parser
                    .parse_integer::<i32>()
                    .map(|bound| IntegerAttr::new(ctx, Type::I32, bound.into()))
            };
            let (least, most) = (bound_after(TokenKind::LParen)?, bound_after(TokenKind::Comma)?);
            parser.punct(TokenKind::RParen)?;
            state.set_attr(ctx, Self::VSCALE_RANGE_ATTR, VScaleRangeAttr::new(ctx, least, most));
        }
        if parser.eat_keyword("comdat") {
            parser.punct(TokenKind::LParen)?;
            state.set_attr(ctx, Self::COMDAT_ATTR, parser.parse_symbol_ref()?);
            parser.punct(TokenKind::RParen)?;
        }
        parser.parse_optional_attr_dict_with_keyword(state)?;
        signature.store_attributes(ctx, state);
        let body = parser.parse_optional_region(&signature.arguments)?;
        state.regions.push(body.unwrap_or_else(|| Region::new(parser.ir_mut())));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        print_case(printer, self.linkage(ir), Linkage::External);
        print_case(printer, self.visibility(ir), Visibility::Default);
        print_case(printer, self.unnamed_addr(ir).unwrap_or(UnnamedAddr::None), UnnamedAddr::None);
        print_case(printer, self.c_conv(ir), CConv::C);
        printer.byte(b' ');
        printer.print_symbol_name(self.sym_name_attr(ir).identifier(ir));
        let ty = self.function_type(ir);
        let (inputs, result) = (ty.inputs(ir), ty.result(ir));
        printer.print_function_signature(*self, &inputs, ty.var_arg(ir), result.as_slice());
        if let Some(range) = self.vscale_range(ir) {
            let [least, most] = [range.min_range(ir), range.max_range(ir)].map(|it| it.as_i64(ir));
            write!(printer, " vscale_range({least}, {most})");
        }
        if let Some(comdat) = self.comdat(ir) {
            printer.str(" comdat(");
            printer.print_attribute(comdat);
            printer.byte(b')');
        }
        printer.print_attr_dict_with_keyword(*self, IN_HEADER);
        let body = self.body(ir);
        if !body.is_empty(ir) {
            printer.byte(b' ');
            let style = RegionStyle { entry_arguments: false, ..RegionStyle::default() };
            printer.print_region_with(body, style);
        }
    }
}

const IN_HEADER: &[&str] = &[
    LLVMFuncOp::C_CONV_ATTR,
    LLVMFuncOp::ARG_ATTRS_ATTR,
    LLVMFuncOp::COMDAT_ATTR,
    LLVMFuncOp::FUNCTION_TYPE_ATTR,
    LLVMFuncOp::LINKAGE_ATTR,
    LLVMFuncOp::RES_ATTRS_ATTR,
    LLVMFuncOp::SYM_NAME_ATTR,
    LLVMFuncOp::UNNAMED_ADDR_ATTR,
    LLVMFuncOp::VISIBILITY_ATTR,
    LLVMFuncOp::VSCALE_RANGE_ATTR,
];

impl Verify for LLVMFuncOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let complaint = match (self.linkage(ir), self.body(ir).is_empty(ir)) {
            (Linkage::Common, _) => "functions cannot have 'common' linkage",
            (Linkage::External | Linkage::ExternWeak, true) => return Ok(()),
            (_, true) => "external functions must have 'external' or 'extern_weak' linkage",
            _ if self.no_inline(ir) && self.always_inline(ir) => {
                return Err(error_at(
                    ir,
                    self,
                    "no_inline and always_inline attributes are incompatible",
                ));
            }
            _ if self.optimize_none(ir) && !self.no_inline(ir) => {
                "with optimize_none must also be no_inline"
            }
            _ => return Ok(()),
        };
        Err(self.error(ir, complaint))
    }
}

impl VerifyRegions for LLVMFuncOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let arguments = self.body(ir).arguments(ir);
        match arguments.iter().position(|argument| !is_compatible(ir, argument.ty(ir))) {
            Some(at) => {
                Err(self.error(ir, format!("entry block argument #{at} is not of LLVM type")))
            }
            None => Ok(()),
        }
    }
}

impl SymbolUserOpInterfaceMethods for LLVMFuncOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        let Some(comdat) = self.comdat(ir) else { return Ok(()) };
        // The ops that it names are unregistered, so the outer is not known to be a symbol table.
        let outer = tables.lookup(ir, self, SymbolRefAttr::new(ir, comdat.root(ir), &[]));
        let selector = outer.and_then(|outer| tables.table(ir, outer).get(comdat.leaf(ir)));
        if selector.is_some_and(|op: Op| op.name(ir).as_str(ir) == "llvm.comdat_selector") {
            return Ok(());
        }
        Err(error_at(ir, self, "expected comdat symbol"))
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(function) = self.ancestor::<LLVMFuncOp>(ir) else { return Ok(()) };
        let given = self.arg(ir).map(|value| value.ty(ir));
        let complaint = match (given, function.function_type(ir).result(ir)) {
            (Some(_), None) => "expected no operands",
            (None, Some(_)) => "expected 1 operand",
            (given, wanted) if given != wanted => "mismatching result types",
            _ => return Ok(()),
        };
        let error = self.error(ir, complaint);
        Err(error.with_note(ir, function.location(ir), "when returning from function"))
    }
}
