//! What builders and setters take, so that callers need no copy, conversion or variable.

use opsmith::attributes::{IntegerAttr, StringAttr};
use opsmith::text::{OpParser, OpPrinter};
use opsmith::types::IntegerType;
use opsmith::{Builder, Context, Ir, Op, OpState, Result, Type};

use crate::block_with;

opsmith::td! {
    include "mlir/IR/BuiltinAttributeInterfaces.td"
    include "mlir/Pass/PassBase.td"

    def Post_Dialect : Dialect { let name = "post"; let hasCanonicalizer = 1; }

    def Weighed : TypeInterface<"Weighed"> {
        let methods = [RustMethod<"", "u32", "grams", (ins), [{ 20 }]>];
    }
    def Stamped : OpInterface<"Stamped"> { let methods = [RustMethod<"", "u32", "cents">]; }
    def Post_Bag : TypeDef<Post_Dialect, "Bag", [Weighed]> {
        let mnemonic = "bag";
        let parameters = (ins "Type":$lining, OptionalArrayRefParameter<"int64_t">:$sizes);
        let assemblyFormat = "`<` $lining (`,` $sizes^)? `>`";
    }
    def Post_Rate : NamedAttrDef<Post_Dialect, "Rate", "rate", "::mlir::Attribute">;

    def Post_SendOp : Op<Post_Dialect, "send"> {
        let arguments = (ins AnyType:$letter, Variadic<AnyType>:$more, StrAttr:$from,
            FlatSymbolRefAttr:$to, DenseI64ArrayAttr:$route, TypedAttrInterface:$fee,
            TypeAttrOf<Weighed>:$wrapping, OptionalAttr<StrAttr>:$note);
        let results = (outs AnyType:$receipt);
    }
    def Post_ModuleOp : Op<Post_Dialect, "module", [IsolatedFromAbove, NoTerminator, SingleBlock, NoRegionArguments]> {
        let arguments = (ins UnitAttr:$isOpen);
        let regions = (region SizedRegion<1>:$body);
        let hasCustomAssemblyFormat = 1;
    }

    def OnOwn : Pass<"on-own", "ModuleOp">;
    def OnBuiltin : Pass<"on-builtin", "::mlir::ModuleOp">;
}

impl opsmith::OpSyntax for ModuleOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        state.regions.push(parser.parse_region(&[])?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.print_region(self.body(printer.ir()));
    }
}

impl opsmith::CanonicalizeDialect for PostDialect {
    fn canonicalize(op: Op, builder: &mut Builder<'_>) -> bool {
        op.is::<Parcel>(builder) && {
            builder.erase(op);
            true
        }
    }
}

impl opsmith::Pass for OnOwn {
    fn run(&self, _: ModuleOp, _: &mut Ir, _: &mut opsmith::PassContext) -> Result<()> {
        Ok(())
    }
}

impl opsmith::Pass for OnBuiltin {
    fn run(
        &self,
        _: opsmith::builtin::ModuleOp,
        _: &mut Ir,
        _: &mut opsmith::PassContext,
    ) -> Result<()> {
        Ok(())
    }
}

opsmith::unregistered_op!(Parcel = "other.parcel");

impl StampedMethods for Parcel {
    fn cents(self, _: &Ir) -> u32 {
        85
    }
}

#[test]
fn values_pass_from_op_to_op_through_one_builder() {
    let (mut ir, block, v) = block_with(&[Type::I8, Type::I16]);
    let b = &mut Builder::at_end(&mut ir, block);
    let (bag, fee) = (BagType::new(b, IntegerType::new(8), &[]), IntegerAttr::new(b, Type::I8, 3));
    let first = SendOp::build(b, bag, v[0], &[], "here", "there", &[1, 2], fee, bag);
    first.set_note(b, Some("fragile"));

    let (from, to) = (first.from_attr(b), first.to_attr(b));
    let back = SendOp::build(b, bag, v[1], &[], to, from, first.route_attr(b), fee, bag);
    back.set_letter(b, first.receipt(b));
    back.set_note_attr(b, first.note_attr(b));
    RateAttr::set(b, back, StringAttr::new(b, "first class"));

    back.verify(b).unwrap();
    assert_eq!((back.from(b), back.to(b), back.route(b)), ("there", "here", &[1, 2][..]));
    assert_eq!((back.letter(b), back.note(b)), (first.receipt(b), Some("fragile")));
    assert_eq!((back.wrapping(b).grams(b), back.wrapping(b) == *bag), (20, true));
    back.set_route(b, &[]);
    assert!(back.route(b).is_empty() && RateAttr::has(b, back));
}

#[test]
fn a_list_parameter_is_read_in_place() {
    let ctx = &Context::new();
    let bag = BagType::new(ctx, Type::I8, &[4, 5, 6]);
    assert_eq!((bag.iter_sizes(ctx).len(), bag.iter_sizes(ctx).nth(2)), (3, Some(6)));
    assert_eq!(BagType::new(ctx, Type::I8, &[]).iter_sizes(ctx).next(), None);
}

#[test]
fn hooks_get_names_and_positions() {
    assert_eq!((ModuleOp::IS_OPEN_ATTR, SendOp::MORE_GROUP), ("isOpen", 1));
    let ir = &mut Ir::new(&Context::new());
    let module = ModuleOp::build(&mut Builder::detached(ir));
    assert_eq!(Some(module.body_block(ir)), module.body(ir).entry(ir));
}

#[test]
fn a_dialect_canonicalizes_any_op() {
    let ctx = Context::new();
    ctx.register::<PostDialect>();
    let ir = &mut Ir::new(ctx.allow_unregistered_dialects(true));
    let top = opsmith::text::parse(ir, r#""other.parcel"() : () -> ()"#).unwrap();
    opsmith::transforms::canonicalize(ir, top, &opsmith::Patterns::new()).unwrap();
    assert!(top.walker().collect::<Parcel>(ir).is_empty());
}

#[test]
fn an_unregistered_op_takes_an_interface() {
    let ir = &mut Ir::new(&Context::new());
    let parcel = Parcel::build(&mut Builder::detached(ir), &[], &[]);
    assert!(!parcel.is::<Stamped>(ir));
    ir.attach_interface::<Stamped, Parcel>();
    assert_eq!(parcel.cast::<Stamped>(ir).map(|op| op.cents(ir)), Some(85));
}
