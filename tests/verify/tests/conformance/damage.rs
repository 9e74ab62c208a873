//! Valid ops from the corpus, each damaged in one way.

use std::collections::BTreeMap;

use fastrand::Rng;
use opsmith::attributes::DenseI32ArrayAttr;
use opsmith::schema::GroupSizes;
use opsmith::text::ParseOptions;
use opsmith::{Attribute, Builder, Ir, Op, Type, Value};
use opsmith_test_support::{files_below, run, shared};

use crate::compare::{Piece, assert_agreement};
use crate::upstream;

pub const TYPES: &str = "i1;i8;i16;i32;i64;si32;ui8;index;f16;bf16;f32;f64;f8E5M2;none;complex<f32>;vector<4xf32>;\
    vector<4xi1>;vector<4xi32>;vector<[4]xf32>;vector<2x4xf32>;vector<f32>;tensor<4xf32>;tensor<?xf32>;tensor<*xf32>;\
    tensor<4xi32>;tensor<2x4xi1>;tensor<0xf32>;tensor<f32>;tensor<4xindex>;memref<4xf32>;memref<?x?xi32>;memref<*xf32>;\
    tuple<i32>;(i32) -> i32;!llvm.ptr;!llvm.ptr<3>;!transform.any_op;!pdl.value";

pub const ATTRIBUTES: &str = "unit;true;1 : i32;0 : i64;1 : i64;-1 : i64;3 : index;1 : i8;1 : i16;1 : ui32;1000 : i32;\
    1.0 : f32;1.0 : f64;\"text\";i32;(i32) -> i32;memref<4xf32>;[];[1, 2];[\"a\"];[{}];{};@f;@f::@g;array<i32: 1>;array<i64>;\
    array<i64: 1, 1>;array<i64: 1, 1, 1>;array<i64: 1, -1, 1, 1>;array<i1: true>;dense<1> : tensor<2xi64>;\
    dense<1.0> : vector<4xf32>;affine_map<(d0) -> (d0)>;#arith.fastmath<fast>";

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.usize(..items.len())])
}

fn registered_ops(ir: &Ir, root: Op) -> Vec<Op> {
    root.walker()
        .collect::<Op>(ir)
        .into_iter()
        .filter(|&op| op != root && op.info(ir).is_registered())
        .collect()
}

fn new_value(ir: &mut Ir, before: Op, ty: Type) -> Value {
    let mut builder = Builder::before(ir, before);
    let state = builder.state("damage.value").with_results([ty]);
    builder.create(&state).result(ir, 0)
}

/// Another type that is like `ty`, or any other.
fn other_type(ir: &Ir, rng: &mut Rng, types: &[Type], ty: Type) -> Type {
    let text = ty.display(ir).to_string();
    let edits = [
        ("f32", "f64"),
        ("i32", "i64"),
        ("i64", "f32"),
        ("index", "i32"),
        ("<", "<2x"),
        ("tensor", "vector"),
    ];
    let (from, to) = edits[rng.usize(..edits.len())];
    let alike = Type::parse(ir, &text.replacen(from, to, 1)).ok().filter(|&alike| alike != ty);
    alike.unwrap_or_else(|| types[rng.usize(..types.len())])
}

fn damage(
    ir: &mut Ir,
    rng: &mut Rng,
    op: Op,
    types: &[Type],
    attributes: &[Attribute],
) -> Option<()> {
    let (operands, desc) = (op.operands(ir), op.info(ir).desc()?);
    let segments = if let GroupSizes::Segments(slot) = desc.operand_sizes {
        Some(slot as usize)
    } else {
        None
    };
    let groups: Vec<_> = (0..desc.operands.len())
        .filter(|&group| desc.operands[group].arity != opsmith::schema::Arity::Single)
        .collect();
    let slots: Vec<_> = (0..desc.slots.len()).filter(|&slot| Some(slot) != segments).collect();
    let filled: Vec<_> =
        slots.iter().copied().filter(|&slot| op.slot(ir, slot).is_some()).collect();
    let position = pick(rng, &Vec::from_iter(0..operands.len()));
    match rng.u8(..9) {
        0 | 1 => {
            let ty = other_type(ir, rng, types, operands[position?].ty(ir));
            let value = new_value(ir, op, ty);
            op.set_operand(ir, position?, value);
        }
        2 => {
            let result = pick(rng, &op.results(ir))?;
            let stand_in = new_value(ir, op, result.ty(ir));
            result.replace_all_uses_with(ir, stand_in);
            result.set_type(ir, other_type(ir, rng, types, result.ty(ir)));
        }
        3 => op.splice_operands(ir, position?..position? + 1, &[]),
        4 => {
            let value = pick(rng, &operands).unwrap_or_else(|| new_value(ir, op, Type::I32));
            op.splice_operands(ir, operands.len()..operands.len(), &[value]);
        }
        5 => {
            let (sizes, group) =
                (op.slot(ir, segments?)?.cast::<DenseI32ArrayAttr>(ir)?, pick(rng, &groups)?);
            let values = [new_value(ir, op, pick(rng, types)?); 2];
            op.set_operand_group(ir, group, &values[..(sizes.values(ir)[group] as usize + 1) % 3]);
        }
        6 => drop(op.set_slot(ir, pick(rng, &filled)?, None)),
        _ => drop(op.set_slot(ir, pick(rng, &slots)?, pick(rng, attributes))),
    }
    Some(())
}

#[test]
fn damaged_ops_are_judged_as_by_mlir() {
    let (Some(upstream), Some(shared)) = (upstream(), shared()) else { return };
    let files = files_below(&shared.join("corpus/ir"), "mlir");
    let sources: Vec<_> = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let mut command = upstream.llvm.tool("mlir-opt");
    command.args(["--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-generic"]);
    let generic =
        String::from_utf8(run(&mut command, sources.join("\n// -----\n")).stdout).unwrap();
    let mut texts: Vec<_> = generic.split("// -----\n").collect();
    texts.sort_by_key(|text| text.len());

    let ctx = &upstream.libraries[0].ctx;
    let types: Vec<_> = TYPES.split(';').map(|text| Type::parse(ctx, text).unwrap()).collect();
    let attributes: Vec<_> =
        ATTRIBUTES.split(';').map(|text| Attribute::parse(ctx, text).unwrap()).collect();
    let parse = |ir: &mut Ir, text| ParseOptions::new().verify(false).parse(ir, text).unwrap();
    let (mut pieces, mut sites) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for text in texts {
        let ir = &mut Ir::new(ctx);
        let root = parse(ir, text);
        pieces.push(Piece::of(ir, root, root));
        for (index, op) in registered_ops(ir, root).into_iter().enumerate() {
            sites.entry(op.info(ir).name().to_owned()).or_default().push((text, index));
        }
    }
    let seed = std::env::var("SEED").map_or(4, |seed| seed.parse().unwrap());
    let rng = &mut Rng::with_seed(seed);
    for sites in sites.values() {
        for _ in 0..8 {
            let (text, index) = pick(rng, &sites[..sites.len().min(8)]).unwrap();
            let ir = &mut Ir::new(ctx);
            let root = parse(ir, text);
            let op = registered_ops(ir, root)[index];
            if (0..8).any(|_| damage(ir, rng, op, &types, &attributes).is_some()) {
                pieces.push(Piece::of(ir, op, root));
            }
        }
    }
    let (refused, accepted) = assert_agreement(upstream, &pieces);
    assert!(
        sites.len() > 300 && refused > 1500 && accepted > 500,
        "{} {refused} {accepted}",
        sites.len()
    );
}
