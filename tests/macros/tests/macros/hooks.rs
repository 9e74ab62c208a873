use opsmith::attributes::IntegerAttr;
use opsmith::interfaces::InferTypeOpInterfaceMethods;
use opsmith::text::{OpParser, OpPrinter, Parser, Printer, TokenKind, UnresolvedOperand};
use opsmith::{
    Attribute, Builder, Context, Ir, List, NamedAttribute, Op, OpParts, OpState, Result, Type,
    Value,
};

use crate::{block_with, refusal, reprint};

opsmith::include_td!("defs/hooks.td");

impl opsmith::Verify for EvenOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.count(ir) % 2 == 0 { Ok(()) } else { Err(self.error(ir, "is odd")) }
    }
}

impl opsmith::VerifyRegions for EvenOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        if self.count(ir) == 8 { Err(self.error(ir, "is eight")) } else { Ok(()) }
    }
}

impl opsmith::OpSyntax for EvenOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let mut count = 0;
        while parser.eat(TokenKind::Star) {
            count += 1;
        }
        let ctx = parser.context();
        state.set_attr(ctx, "count", IntegerAttr::new(ctx, Type::I64, count));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let count = self.count(printer.ir());
        printer.str(&" *".repeat(count as usize));
    }
}

impl opsmith::TypeSyntax for PointerType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.punct(TokenKind::Less)?;
        let pointee = parser.parse_type()?;
        parser.punct(TokenKind::Greater)?;
        Ok(Self::new(parser.context(), pointee))
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.str("<");
        printer.print_type(self.pointee(printer.context()));
        printer.str(">");
    }
}

impl InferTypeOpInterfaceMethods for AddressOp {
    fn infer_return_types(ir: &Ir, parts: &OpParts<'_>) -> Result<List<Type>> {
        match parts.operands[0].ty(ir) {
            Type::NONE => {
                Err(opsmith::Diagnostic::error(ir, parts.location, "nothing has no address"))
            }
            ty => Ok(List::from_slice(&[PointerType::new(ir, ty).into()])),
        }
    }
}

impl ScaledDirective for HookDialect {
    fn parse(parser: &mut OpParser<'_>, is_loud: bool) -> Result<(UnresolvedOperand, Option<i64>)> {
        let operand = parser.parse_operand()?;
        Ok((operand, parser.eat_keyword(if is_loud { "TWICE" } else { "twice" }).then_some(2)))
    }

    fn print(printer: &mut OpPrinter<'_>, _: Op, input: Value, factor: Option<i64>, is_loud: bool) {
        printer.print_operand(input);
        if factor.is_some() {
            printer.str(if is_loud { " TWICE" } else { " twice" });
        }
    }
}

impl WordsDirective for HookDialect {
    fn parse(parser: &mut Parser<'_>) -> Result<u32> {
        Ok(parser.parse_keyword()?.len() as u32)
    }

    fn print(printer: &mut Printer<'_>, length: u32) {
        printer.str(&"z".repeat(length as usize));
    }
}

impl IsNarrowFunction for HookDialect {
    fn is_narrow(_: &Context, ty: Type) -> bool {
        ty == Type::I8
    }
}

impl LonelyVerifier for HookDialect {
    fn verify(op: Op, ir: &Ir) -> Result<()> {
        op.next(ir).map_or(Ok(()), |_| Err(op.error(ir, "has company")))
    }
}

impl opsmith::VerifyOpAttribute for HookDialect {
    fn verify_op_attribute(ir: &Ir, op: Op, attribute: NamedAttribute) -> Result<()> {
        if attribute.value == Attribute::UNIT {
            Ok(())
        } else {
            Err(op.error(ir, "takes only units"))
        }
    }
}

fn is_wide(_: &Context, ty: Type) -> bool {
    ty == Type::I64
}

fn context() -> Context {
    Context::new().register::<HookDialect>().clone()
}

#[test]
fn verifiers_run() {
    let ctx = &context();
    assert_eq!(reprint(ctx, "hook.even * * *").unwrap_err(), "'hook.even' op is odd");
    assert_eq!(reprint(ctx, "hook.even ********").unwrap_err(), "'hook.even' op is eight");
    assert_eq!(
        reprint(ctx, r#""a.b"() {hook.x = 1} : () -> ()"#).unwrap_err(),
        "'a.b' op takes only units"
    );
}

#[test]
fn syntax_hooks_read_and_write() {
    let text = r#"hook.even * *
%0 = "a.b"() {word = #hook.word<zzz>} : () -> !hook.pointer<f32>
hook.scale %0 twice : !hook.pointer<f32>
hook.scale loud %0 TWICE : !hook.pointer<f32>
hook.scale %0 : !hook.pointer<f32>"#;
    assert_eq!(reprint(&context(), text).unwrap(), text);
}

#[test]
fn functions_decide_predicates() {
    let (mut ir, block, v) = block_with(&[Type::I8, Type::I64]);
    let mut check =
        |narrow, wide| CheckOp::build(&mut Builder::at_end(&mut ir, block), v[narrow], v[wide]);
    let ops = [check(1, 1), check(0, 0), check(0, 1), check(0, 1)];
    assert!(refusal(&ir, ops[0]).contains("operand #0 must be narrow"));
    assert!(refusal(&ir, ops[1]).contains("operand #1 must be wide"));
    assert_eq!(refusal(&ir, ops[2]), "'hook.check' op has company");
    ops[3].verify(&ir).unwrap();
}

#[test]
fn a_hook_infers_result_types_or_refuses() {
    let (mut ir, block, v) = block_with(&[Type::I8, Type::NONE]);
    let builder = &mut Builder::at_end(&mut ir, block);
    assert_eq!(
        AddressOp::build(builder, v[0]).unwrap().result_type(builder).pointee(builder),
        Type::I8
    );
    assert_eq!(AddressOp::build(builder, v[1]).unwrap_err().message(), "nothing has no address");
    assert_eq!(block.ops(&ir).len(), 1);
}

mod optional {
    use super::{Builder, Context, Ir, Result, Type, block_with, is_wide, refusal, reprint};

    opsmith::include_td!("defs/hooks.td", hooks = optional);

    impl opsmith::Verify for EvenOp {
        fn verify(self, ir: &Ir) -> Result<()> {
            if self.count(ir) == 1 { Err(self.error(ir, "is one")) } else { Ok(()) }
        }
    }

    #[test]
    fn what_is_supplied_is_used_and_the_rest_is_left_out() {
        let ctx = &Context::new();
        ctx.register::<HookDialect>();
        let even = |count| format!(r#""hook.even"() <{{count = {count} : i64}}> : () -> ()"#);
        assert_eq!(reprint(ctx, &even(1)).unwrap_err(), "'hook.even' op is one");
        assert_eq!(reprint(ctx, &even(3)).unwrap(), even(3));
    }

    #[test]
    fn inference_without_its_hook_is_an_error() {
        let (mut ir, block, v) = block_with(&[Type::I8]);
        let builder = &mut Builder::at_end(&mut ir, block);
        assert!(AddressOp::build(builder, v[0]).unwrap_err().message().contains("is not supplied"));
        let op = AddressOp::build_with(builder, Type::I8, v[0]);
        assert!(refusal(&ir, op).contains("result #0 must be"));
    }
}
