use opsmith::attributes::{IntegerAttr, SymbolRefAttr};
use opsmith::{Builder, Type};

use crate::block_with;

opsmith::td!(
    r##"
    include "mlir/IR/EnumAttr.td"
    include "mlir/IR/Properties.td"

    def Kit_Dialect : Dialect { let name = "k"#"it"; let cppNamespace = "::kit"; }

    def Mode : I32EnumAttr<"Mode", "a mode", [I32EnumAttrCase<"fast_path", 1, "fast">, I32EnumAttrCase<"Self", 7>]>;
    def Read : I32BitEnumCaseBit<"read", 0>;
    def Write : I32BitEnumCaseBit<"write", 1>;
    def Access : I32BitEnum<"Access", "rights", [I32BitEnumCaseNone<"none">, Read, Write,
        I32BitEnumCaseBit<"run", 3>, BitEnumCaseGroup<"readWrite", [Read, Write]>]> {
      let cppNamespace = "::kit";
      let separator = ", ";
      let printBitEnumPrimaryGroups = 1;
    }
    def Kit_AccessAttr : EnumAttr<Kit_Dialect, Access, "access"> { let assemblyFormat = "`<` $value `>`"; }

    def Kit_NumbersOp : Op<Kit_Dialect, "numbers"> {
      let arguments = (ins I64Attr:$big, I8Attr:$small, UI64Attr:$unsigned, SI16Attr:$signed,
          IndexAttr:$index, F32Attr:$single, F64Attr:$double, BoolAttr:$truth, AnyI32Attr:$any);
    }
    def Kit_OthersOp : Op<Kit_Dialect, "others"> {
      let arguments = (ins StrAttr:$text, FlatSymbolRefAttr:$callee, SymbolRefAttr:$nested, TypeAttr:$ty,
          DenseI64ArrayAttr:$dense, I32ArrayAttr:$list, StrArrayAttr:$names, Mode:$mode, Kit_AccessAttr:$access);
    }
    def Kit_AbsentOp : Op<Kit_Dialect, "absent"> {
      let arguments = (ins OptionalAttr<StrAttr>:$label, UnitAttr:$flag, DefaultValuedAttr<I32Attr, "7">:$filled,
          DefaultValuedOptionalAttr<Mode, "Mode::fast_path">:$implied);
    }
    def Kit_PropsOp : Op<Kit_Dialect, "props"> {
      let arguments = (ins I32Prop:$count, StringProp:$name, UnitProp:$flag, OptionalProp<I64Prop>:$limit,
          DefaultValuedProp<BoolProp, "true">:$truth, IntArrayProp<I32Prop>:$sizes, EnumProp<Access>:$access);
    }
    "##
);

#[test]
fn numbers_are_rust_numbers() {
    let (mut ir, block, _) = block_with(&[]);
    let any = IntegerAttr::new(&ir, Type::I32, 5);
    let builder = &mut Builder::at_end(&mut ir, block);
    let op = NumbersOp::build(builder, i64::MIN, -1, u64::MAX, -300, 4, 0.1, 0.1, true, any);
    op.verify(&ir).unwrap();
    let ir = &ir;
    assert_eq!(
        (op.big(ir), op.small(ir), op.unsigned(ir), op.signed(ir)),
        (i64::MIN, -1_i8, u64::MAX, -300_i16)
    );
    assert_eq!(
        (op.index(ir), op.single(ir), op.double(ir), op.truth(ir), op.any(ir)),
        (4, 0.1_f32, 0.1_f64, true, any)
    );
    assert_eq!(op.unsigned_attr(ir).display(ir).to_string(), "18446744073709551615 : ui64");
}

#[test]
fn strings_lists_and_enums() {
    let (mut ir, block, _) = block_with(&[]);
    let nested = SymbolRefAttr::new(&ir, "a", &[]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let access = Access::READ | Access::RUN;
    let op = OthersOp::build(
        builder,
        "é",
        "main",
        nested,
        Type::F32,
        &[1, -2],
        &[3],
        &["x", "y"],
        Mode::Self_,
        access,
    );
    op.verify(&ir).unwrap();
    assert_eq!(
        (op.text(&ir), op.callee(&ir), op.nested(&ir), op.ty(&ir)),
        ("é", "main", nested, Type::F32)
    );
    assert_eq!(
        (op.dense(&ir), op.list(&ir), op.names(&ir)),
        (&[1, -2][..], vec![3], vec!["x", "y"])
    );
    assert_eq!((op.mode(&ir), op.access(&ir)), (Mode::Self_, access));
    assert_eq!(op.access_attr(&ir).display(&ir).to_string(), "#kit.access<read, run>");
    op.set_mode(&mut ir, Mode::FastPath);
    assert_eq!(op.mode_attr(&ir).as_i64(&ir), 1);
}

#[test]
fn what_may_be_absent_is_left_out_of_build() {
    let (mut ir, block, _) = block_with(&[]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let bare = AbsentOp::build(builder);
    let full = AbsentOp::build_with(builder, Some("a"), true, Some(1), Some(Mode::Self_));
    let read = |ir, op: AbsentOp| (op.label(ir), op.flag(ir), op.filled(ir), op.implied(ir));
    assert_eq!(read(&ir, bare), (None, false, 7, Mode::FastPath));
    assert_eq!(read(&ir, full), (Some("a"), true, 1, Mode::Self_));
    assert_eq!(bare.display(&ir).to_string(), r#""kit.absent"() <{filled = 7 : i32}> : () -> ()"#);
    full.set_label(&mut ir, None);
    full.set_flag(&mut ir, false);
    full.set_filled(&mut ir, 7);
    full.set_implied(&mut ir, None);
    assert_eq!(full.attrs(&ir), bare.attrs(&ir));
}

#[test]
fn properties() {
    let (mut ir, block, _) = block_with(&[]);
    let op = PropsOp::build(&mut Builder::at_end(&mut ir, block), -3, "n", &[4, 5], Access::WRITE);
    op.verify(&ir).unwrap();
    assert_eq!((op.count(&ir), op.name(&ir), op.flag(&ir), op.limit(&ir)), (-3, "n", false, None));
    assert_eq!((op.truth(&ir), op.sizes(&ir), op.access(&ir)), (true, &[4, 5][..], Access::WRITE));
    op.set_limit(&mut ir, Some(9));
    op.verify(&ir).unwrap();
    assert_eq!(op.limit(&ir), Some(9));
}

#[test]
#[should_panic(expected = "`big` of this `kit.numbers` does not meet its definition")]
fn an_accessor_of_an_invalid_op_says_so() {
    let (mut ir, block, _) = block_with(&[]);
    ir.register::<KitDialect>();
    let mut builder = Builder::at_end(&mut ir, block);
    let op = builder.create(&builder.state(NumbersOp::NAME));
    op.cast::<NumbersOp>(&ir).unwrap().big(&ir);
}

#[test]
fn enums_convert_to_and_from_text_and_numbers() {
    assert_eq!(
        (Mode::FastPath.to_string(), "fast".parse()),
        ("fast".to_owned(), Ok(Mode::FastPath))
    );
    assert_eq!(
        (Mode::Self_.value(), Mode::from_value(7), Mode::from_value(2)),
        (7, Some(Mode::Self_), None)
    );
    assert_eq!(Mode::ALL, [Mode::FastPath, Mode::Self_]);
    let error = "slow".parse::<Mode>().unwrap_err();
    assert_eq!(error.to_string(), "`slow` is no Mode; the cases are: fast, Self");
}

#[test]
fn flag_sets() {
    assert_eq!(Access::all().to_string(), "readWrite, run");
    assert_eq!(format!("{:?}", Access::default()), "Access(none)");
    assert_eq!(!Access::READ_WRITE, Access::RUN);
    assert_eq!((Access::all() - Access::RUN) & Access::READ, Access::READ);
    assert!(
        Access::READ_WRITE.contains(Access::READ) && !Access::READ.contains(Access::READ_WRITE)
    );
    assert_eq!(Access::from_bits(4), None);
    assert!("read, fly".parse::<Access>().is_err());
    for flags in (0..16).filter_map(Access::from_bits) {
        assert_eq!(flags.to_string().parse(), Ok(flags));
    }
}
