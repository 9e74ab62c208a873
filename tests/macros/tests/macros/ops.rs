use opsmith::attributes::DenseI32ArrayAttr;
use opsmith::{Block, Builder, Op, Type};

use crate::{block_with, refusal};

opsmith::td! {
    include "mlir/Interfaces/InferTypeOpInterface.td"

    def Yard_Dialect : Dialect { let name = "yard"; }
    class Yard_Op<string mnemonic, list<Trait> traits = []> : Op<Yard_Dialect, mnemonic, traits>;

    /// A doc comment is a comment here.
    def Yard_AddOp : Yard_Op<"add", [SameOperandsAndResultType]> {
        let arguments = (ins AnyInteger:$lhs, AnyInteger:$rightHand);
        let results = (outs AnyInteger);
    }
    def Yard_TestOp : Yard_Op<"test"> {
        let arguments = (ins AnyType:$input);
        let results = (outs I1:$passed, Index:$count);
    }
    def Yard_SplitOp : Yard_Op<"split", [AttrSizedResultSegments]> {
        let results = (outs Variadic<AnyType>:$parts, AnyType:$stem, Optional<AnyType>:$rest);
    }
    def Yard_SowOp : Yard_Op<"sow", [AttrSizedOperandSegments]> {
        let arguments = (ins Variadic<AnyType>:$seeds, AnyType:$bed, Optional<AnyType>:$water);
    }
    def Yard_RowsOp : Yard_Op<"rows"> {
        let arguments = (ins VariadicOfVariadic<AnyType, "lengths">:$rows, DenseI32ArrayAttr:$lengths);
    }
    def Yard_ForkOp : Yard_Op<"fork", [Terminator]> {
        let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
    }
    def Yard_NestOp : Yard_Op<"nest"> {
        let regions = (region AnyRegion:$head, VariadicRegion<AnyRegion>:$tails);
    }
    def Yard_UnwrapOp : Yard_Op<"unwrap", [TypesMatchWith<"element", "input", "element",
            "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]> {
        let arguments = (ins AnyTensor:$input);
        let results = (outs AnyType:$element);
        DerivedTypeAttr inputKind = DerivedTypeAttr<"return getInput().getType();">;
        DerivedAttr cost = DerivedAttr<"int64_t", "return costOf(*this);">;
    }
    def Yard_ClashOp : Yard_Op<"clash"> {
        let arguments = (ins I32:$build, I32:$builder, I32:$x, I32:$x_type, I32:$set_x, I32:$type);
    }
}

#[test]
fn accessors_read_and_write_single_values() {
    let (mut ir, block, v) = block_with(&[Type::I32; 3]);
    let add = AddOp::build(&mut Builder::at_end(&mut ir, block), v[0], v[1]);
    add.verify(&ir).unwrap();
    assert_eq!((add.lhs(&ir), add.right_hand(&ir)), (v[0], v[1]));
    assert_eq!(add.result_type(&ir).width(), 32);
    add.set_right_hand(&mut ir, v[2]);
    assert_eq!(add.operands(&ir)[..], [v[0], v[2]]);
    assert_eq!(add.result(&ir).defined_by::<AddOp>(&ir), Some(add));
}

#[test]
fn casts_are_checked() {
    let (mut ir, block, v) = block_with(&[Type::I32]);
    let op: Op = AddOp::build(&mut Builder::at_end(&mut ir, block), v[0], v[0]).into();
    assert!(op.is::<AddOp>(&ir) && !op.is::<TestOp>(&ir));
    assert_eq!((AddOp::NAME, op.info(&ir).name()), ("yard.add", "yard.add"));
}

#[test]
fn a_broken_constraint_is_found_by_the_verifier() {
    let (mut ir, block, v) = block_with(&[Type::F32]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let (add, unwrap) = (AddOp::build(builder, v[0], v[0]), UnwrapOp::build(builder, v[0]));
    assert_eq!(refusal(&ir, add), "'yard.add' op operand #0 must be integer, but got 'f32'");
    assert!(refusal(&ir, unwrap).contains("operand #0 must be tensor"));
}

impl UnwrapOpCostFunction for YardDialect {
    fn unwrap_op_cost(ir: &opsmith::Ir, op: Op) -> i64 {
        op.num_operands(ir) as i64 + 6
    }
}

#[test]
fn result_types_are_inferred() {
    let ctx = opsmith::Context::new();
    let (mut ir, block, v) = crate::block_in(&ctx, &[Type::parse(&ctx, "tensor<4xi8>").unwrap()]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let (test, unwrap) = (TestOp::build(builder, v[0]), UnwrapOp::build(builder, v[0]));
    assert_eq!(test.result_types(&ir)[..], [Type::I1, Type::INDEX]);
    assert_eq!(unwrap.element(&ir).ty(&ir), Type::I8);
    assert_eq!(unwrap.input_kind(&ir), v[0].ty(&ir));
    assert_eq!(unwrap.cost(&ir), 7);
}

#[test]
fn setters_keep_segment_sizes_true() {
    let (mut ir, block, v) = block_with(&[Type::I32; 5]);
    let sow = SowOp::build(&mut Builder::at_end(&mut ir, block), &v[..3], v[3], None);
    let sizes = |ir: &opsmith::Ir| {
        let sizes = sow.attr(ir, "operandSegmentSizes").unwrap();
        sizes.cast::<DenseI32ArrayAttr>(ir).unwrap().values(ir).to_vec()
    };
    assert_eq!(sizes(&ir), [3, 1, 0]);
    assert_eq!((sow.bed(&ir), sow.water(&ir)), (v[3], None));
    sow.set_seeds(&mut ir, &[]);
    sow.set_water(&mut ir, Some(v[4]));
    sow.set_bed(&mut ir, v[0]);
    assert_eq!(sizes(&ir), [0, 1, 1]);
    assert_eq!((sow.seeds(&ir).len(), sow.bed(&ir), sow.water(&ir)), (0, v[0], Some(v[4])));
    sow.verify(&ir).unwrap();
}

#[test]
fn groups_of_results() {
    let (mut ir, block, _) = block_with(&[]);
    let split = SplitOp::build(
        &mut Builder::at_end(&mut ir, block),
        &[Type::I1, Type::I8],
        Type::F32,
        None,
    );
    split.verify(&ir).unwrap();
    assert_eq!(
        (split.parts(&ir).len(), split.stem(&ir).ty(&ir), split.rest(&ir)),
        (2, Type::F32, None)
    );
}

#[test]
fn lists_of_lists() {
    let (mut ir, block, v) = block_with(&[Type::I32; 3]);
    let rows = RowsOp::build(&mut Builder::at_end(&mut ir, block), &[&v[..2], &[], &v[2..]]);
    assert_eq!(rows.lengths(&ir), [2, 0, 1]);
    assert_eq!(rows.rows(&ir)[2][..], v[2..]);
    rows.set_rows(&mut ir, &[&v[1..]]);
    assert_eq!(rows.lengths(&ir), [2]);
    rows.verify(&ir).unwrap();
}

#[test]
fn regions_and_successors() {
    let (mut ir, block, _) = block_with(&[]);
    let [a, b] = [(); 2].map(|()| Block::new(&mut ir));
    let builder = &mut Builder::at_end(&mut ir, block);
    let (nest, fork) = (NestOp::build(builder, 2), ForkOp::build(builder, a, &[b, a]));
    assert_eq!(
        (nest.head(&ir), &nest.tails(&ir)[..]),
        (nest.region(&ir, 0), &nest.regions(&ir)[1..])
    );
    assert_eq!(nest.num_regions(&ir), 3);
    fork.set_first(&mut ir, b);
    fork.set_others(&mut ir, &[a]);
    assert_eq!((fork.first(&ir), &fork.others(&ir)[..]), (b, &[a][..]));
}

#[test]
fn declared_names_win_over_derived_ones() {
    let (mut ir, block, v) = block_with(&[Type::I32; 6]);
    let op =
        ClashOp::build(&mut Builder::at_end(&mut ir, block), v[0], v[1], v[2], v[3], v[4], v[5]);
    let ir = &mut ir;
    assert_eq!(
        [op.build_(ir), op.builder(ir), op.x(ir), op.x_type(ir), op.set_x(ir), op.r#type(ir)],
        v[..]
    );
    op.set_x_(ir, v[0]);
    assert_eq!((op.x(ir), op.x_type_(ir).width()), (v[0], 32));
}

#[test]
fn wrappers_compare_hash_and_print_as_their_ops() {
    let (mut ir, block, v) = block_with(&[Type::I32]);
    let mut builder = Builder::at_end(&mut ir, block);
    let [first, second] = [(); 2].map(|()| AddOp::build(&mut builder, v[0], v[0]));
    assert_ne!(first, second);
    assert_eq!(std::collections::HashSet::from([first, second, first]).len(), 2);
    assert_eq!(format!("{first:?}"), format!("AddOp({:?})", *first));
}
