use opsmith::interfaces::SelectLikeOpInterface;
use opsmith::types::{IntegerType, RankedTensorType};
use opsmith::{Attribute, Builder, Context, Ir, Op, Type, Value};
use opsmith_macro_tests::shapes::{Color, FillOp};

use crate::{block_in, block_with, module, refusal};

opsmith::td!(
    r#"
    include "mlir/Interfaces/ControlFlowInterfaces.td"

    def Calc_Dialect : Dialect { let name = "calc"; let cppNamespace = "::calc"; }

    def Binary : OpInterface<"Binary"> {
      let methods = [
        InterfaceMethod<"", "::mlir::Value", "getLhs">,
        InterfaceMethod<"", "uint64_t", "getWeight">,
        InterfaceMethod<"", "void", "setWeight", (ins "uint64_t":$weight)>,
        InterfaceMethod<"", "::mlir::Value", "getSecond", (ins), "", "return $_op.getRhs();">,
        InterfaceMethod<"", "bool", "isExact", (ins), "", "return true;">,
      ];
    }
    def Costly : OpInterface<"Costly", [Binary]> {
      let methods = [
        InterfaceMethod<"", "::llvm::StringRef", "getUnit">,
        InterfaceMethod<"", "int", "cost", (ins "::llvm::ArrayRef<int64_t>":$sizes)>,
        StaticInterfaceMethod<"", "::llvm::StringRef", "getFamily">,
        RustMethod<"", "String", "report", (ins "&str":$prefix),
                   [{ format!("{prefix}{} {}", self.cost(ir, &[2]), self.unit(ir)) }]>,
        RustMethod<"", "()", "swap", (ins "&mut Ir":$ir),
                   [{ let mut all = self.operands(ir); all.reverse(); self.set_operands(ir, &all); }]>,
      ];
    }
    def Sized : TypeInterface<"HasSize"> { let methods = [InterfaceMethod<"", "unsigned", "getBits">]; }
    def Titled : AttrInterface<"Titled"> { let methods = [InterfaceMethod<"", "std::string", "getTitle">]; }
    def Inliner : DialectInterface<"Inliner"> {
      let methods = [InterfaceMethod<"", "bool", "canInline", (ins "::mlir::Operation *":$op)>];
    }

    class Calc_Op<string mnemonic, list<Trait> traits> : Op<Calc_Dialect, mnemonic, traits> {
      let arguments = (ins AnyType:$lhs, AnyType:$rhs, I64Attr:$weight, StrAttr:$unit);
    }
    def Calc_AddOp : Calc_Op<"add", [Binary]>;
    def Calc_MulOp : Calc_Op<"mul", [Costly]>;
    def Calc_DivOp : Calc_Op<"div", [DeclareOpInterfaceMethods<Binary, ["isExact"]>]>;
    def Calc_PickOp : Op<Calc_Dialect, "pick", [SelectLikeOpInterface]> {
      let arguments = (ins AnyType:$falseValue, AnyType:$true_value, I1:$condition);
      let results = (outs AnyType);
    }
    def Calc_StoreOp : Op<Calc_Dialect, "store"> { let arguments = (ins Sized:$value); }

    def Calc_Word : TypeDef<Calc_Dialect, "Word", [Sized]> {
      let mnemonic = "word";
      let parameters = (ins "unsigned":$bits);
      let assemblyFormat = "`<` params `>`";
    }
    def Calc_Book : AttrDef<Calc_Dialect, "Book", [Titled]> {
      let mnemonic = "book";
      let parameters = (ins StringRefParameter<>:$title);
      let assemblyFormat = "`<` params `>`";
    }
    "#
);

impl CostlyMethods for MulOp {
    fn cost(self, ir: &Ir, sizes: &[i64]) -> i32 {
        (sizes.iter().product::<i64>() * self.weight(ir)) as i32
    }

    fn family(_: &Context) -> &'static str {
        "products"
    }
}

impl BinaryMethods for DivOp {
    fn is_exact(self, _: &Ir) -> bool {
        false
    }
}

#[test]
fn select_like_is_met_by_accessors() {
    let (mut ir, block, v) = block_with(&[Type::I8, Type::I8, Type::I1]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let (pick, add) = (
        PickOp::build(builder, Type::I8, v[0], v[1], v[2]),
        AddOp::build(builder, v[0], v[1], 1, ""),
    );
    let select = pick.cast::<SelectLikeOpInterface>(&ir).unwrap();
    assert_eq!([select.false_value(&ir), select.true_value(&ir), select.condition(&ir)], v[..]);
    assert!(!add.is::<SelectLikeOpInterface>(&ir));
}

#[test]
fn accessors_and_simple_defaults_need_no_code() {
    let (mut ir, block, v) = block_with(&[Type::I8; 2]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let ops: [Op; 2] = [
        AddOp::build(builder, v[0], v[1], 3, "").into(),
        DivOp::build(builder, v[0], v[1], 3, "").into(),
    ];
    for (op, is_exact) in ops.into_iter().zip([true, false]) {
        let binary = op.cast::<Binary>(&ir).unwrap();
        assert_eq!(
            (binary.lhs(&ir), binary.second(&ir), binary.is_exact(&ir)),
            (v[0], v[1], is_exact)
        );
        binary.set_weight(&mut ir, 8);
        assert_eq!(binary.weight(&ir), 8_u64);
        assert!(!op.is::<Costly>(&ir));
    }
}

#[test]
fn inheritance_statics_and_rust_defaults() {
    let (mut ir, block, v) = block_with(&[Type::I8; 2]);
    let mul = MulOp::build(&mut Builder::at_end(&mut ir, block), v[0], v[1], 3, "cycles");
    let costly = mul.cast::<Costly>(&ir).unwrap();
    assert_eq!((costly.cost(&ir, &[2, 5]), costly.family(&ir)), (30, "products"));
    assert_eq!(costly.report(&ir, "~"), "~6 cycles");
    costly.swap(&mut ir);
    assert_eq!((costly.lhs(&ir), Op::from(costly)), (v[1], *mul));
}

impl BinaryMethods for FillOp {
    fn lhs(self, ir: &Ir) -> Value {
        self.canvas(ir)
    }

    fn second(self, ir: &Ir) -> Value {
        self.lhs(ir)
    }

    fn weight(self, _: &Ir) -> u64 {
        99
    }

    fn set_weight(self, _: &mut Ir, _: u64) {}
}

#[test]
fn an_interface_attaches_to_a_foreign_op_in_one_context() {
    let [(with, first), (without, second)] = [(); 2].map(|()| {
        let (mut ir, block, v) = block_with(&[Type::I8]);
        let fill = FillOp::build(&mut Builder::at_end(&mut ir, block), v[0], Color::Red);
        (ir, fill)
    });
    with.attach_interface::<Binary, FillOp>();
    assert_eq!(first.cast::<Binary>(&with).map(|binary| binary.weight(&with)), Some(99));
    assert!(!second.is::<Binary>(&without));
}

impl HasSizeMethods for IntegerType {
    fn bits(self, _: &Context) -> u32 {
        self.width()
    }
}

impl HasSizeMethods for RankedTensorType {
    fn bits(self, ctx: &Context) -> u32 {
        self.rank(ctx) as u32
    }
}

#[test]
fn interfaces_of_types_and_attributes() {
    let ctx = &Context::new();
    let bits = |ty: Type| ty.cast::<HasSize>(ctx).map(|sized| sized.bits(ctx));
    ctx.attach_interface::<HasSize, IntegerType>().attach_interface::<HasSize, RankedTensorType>();
    let tensor = Type::parse(ctx, "tensor<1x2xf32>").unwrap();
    assert_eq!(
        [WordType::new(ctx, 24).into(), Type::I8, tensor, Type::F32].map(bits),
        [Some(24), Some(8), Some(2), None]
    );
    let book: Attribute = BookAttr::new(ctx, "Emma").into();
    assert_eq!(book.cast::<Titled>(ctx).unwrap().title(ctx), "Emma");
}

#[test]
fn a_constraint_sees_attached_interfaces() {
    let ctx = &Context::new();
    let (mut ir, block, v) = block_in(ctx, &[Type::I8]);
    let store = StoreOp::build(&mut Builder::at_end(&mut ir, block), v[0]);
    assert!(refusal(&ir, store).contains("must be HasSize instance"));
    ctx.attach_interface::<HasSize, IntegerType>();
    store.verify(&ir).unwrap();
    assert_eq!(store.value_type(&ir).bits(ctx), 8);
}

impl InlinerMethods for CalcDialect {
    fn can_inline(ir: &Ir, op: Op) -> bool {
        op.num_regions(ir) == 0
    }
}

#[test]
fn interfaces_of_dialects() {
    let mut ir = Ir::new(&Context::new());
    assert!(ir.dialect_interface::<Inliner>("calc").is_none());
    ir.attach_interface::<Inliner, CalcDialect>();
    let op = module(&mut ir);
    assert!(!ir.dialect_interface::<Inliner>("calc").unwrap().can_inline(&ir, op));
}
