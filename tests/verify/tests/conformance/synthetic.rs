//! Every op that MLIR defines, made to meet as much of its definition as a few samples allow.

use std::sync::LazyLock;

use fastrand::Rng;
use opsmith::attributes::DenseI32ArrayAttr;
use opsmith::registry::OpInfo;
use opsmith::schema::{Arity, GroupDesc, GroupSizes};
use opsmith::{Attribute, Builder, Context, Ir, Location, Op, OpName, OpState, Region, Type};
use opsmith_test_support::run;
use rayon::prelude::*;
use regex_lite::Regex;

use crate::compare::{Piece, assert_agreement};
use crate::damage::{ATTRIBUTES, TYPES};
use crate::upstream;

/// An op of this name inside an unregistered one, which gives it its operands.
fn build(ir: &mut Ir, rng: &mut Rng, info: &OpInfo, ty: Type) -> (Op, Op) {
    let desc = info.desc().unwrap();
    let shared_size = rng.i32(0..2);
    let mut sizes = |groups: &[GroupDesc], rule| {
        let size = |group: &GroupDesc| match (group.arity, rule) {
            (Arity::Single, _) => 1,
            (Arity::VariadicOfVariadic(_), _) => 0,
            (_, GroupSizes::Segments(_)) => rng.i32(0..2),
            (_, GroupSizes::Equal) => shared_size,
        };
        groups.iter().map(size).collect::<Vec<_>>()
    };
    let (operands, results) =
        (sizes(&desc.operands, desc.operand_sizes), sizes(&desc.results, desc.result_sizes));
    let types = |sizes: &[i32]| vec![ty; sizes.iter().sum::<i32>() as usize];
    let body = Region::new(ir);
    let entry = body.add_block(ir, &types(&operands));
    let mut state = OpState::new(info.op_name(), Location::UNKNOWN)
        .with_operands(entry.arguments(ir))
        .with_results(types(&results));
    for (rule, sizes) in [(desc.operand_sizes, operands), (desc.result_sizes, results)] {
        if let GroupSizes::Segments(slot) = rule {
            state.set_slot(slot as usize, Some(DenseI32ArrayAttr::new(ir, &sizes).into()));
        }
    }
    let regions: Vec<_> = desc.regions.iter().map(|_| Region::new(ir)).collect();
    let op = Builder::at_end(ir, entry).create(&state.with_regions(regions));
    if !info.has_trait(opsmith::NativeTrait::Terminator) {
        let end = OpState::new(OpName::new(ir, "test.end"), Location::UNKNOWN);
        Builder::at_end(ir, entry).create(&end);
    }
    (
        op,
        OpState::new(OpName::new(ir, "test.around"), Location::UNKNOWN)
            .with_regions([body])
            .create(ir),
    )
}

/// Tries the next sample wherever our verifier objects. Returns the first try and the last.
fn search(
    ctx: &Context,
    info: &OpInfo,
    seed: u64,
    types: &[Type],
    attributes: &[Attribute],
) -> [Piece; 2] {
    static OBJECTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"op (operand|result) #([0-9]+) must|(?:attribute|property) '([a-zA-Z0-9_]+)'")
            .unwrap()
    });
    let (ir, rng) = (&mut Ir::new(ctx), &mut Rng::with_seed(seed));
    let start = rng.usize(..types.len());
    let (op, root) = build(ir, rng, info, types[start]);
    let mut early = None;
    let stop_early = rng.usize(..12);
    for step in 0..150 {
        let Err(error) = op.verify(ir) else { break };
        let Some(objection) = OBJECTION.captures(error.message()) else { break };
        if step == stop_early {
            early = Some(Piece::of(ir, op, root));
        }
        if let Some(name) = objection.get(3) {
            let next = op
                .attr(ir, name.as_str())
                .and_then(|old| attributes.iter().position(|&sample| sample == old));
            op.set_attr(
                ir,
                name.as_str(),
                attributes[next.map_or(start, |old| old + 1) % attributes.len()],
            );
        } else {
            let position = objection[2].parse().unwrap();
            let value = if &objection[1] == "operand" {
                op.operand(ir, position)
            } else {
                op.result(ir, position)
            };
            let old = types.iter().position(|&sample| sample == value.ty(ir)).unwrap();
            value.set_type(ir, types[(old + 1) % types.len()]);
        }
    }
    [early.unwrap_or_else(|| Piece::of(ir, op, root)), Piece::of(ir, op, root)]
}

#[test]
fn every_op_is_judged_as_by_mlir() {
    let Some(upstream) = upstream() else { return };
    let ctx = &upstream.libraries[0].ctx;
    let types: Vec<_> = TYPES.split(';').map(|text| Type::parse(ctx, text).unwrap()).collect();
    let attributes: Vec<_> =
        ATTRIBUTES.split(';').map(|text| Attribute::parse(ctx, text).unwrap()).collect();
    let seed = std::env::var("SEED").map_or(4, |seed| seed.parse::<u64>().unwrap()) << 32;
    let listing =
        String::from_utf8(run(upstream.llvm.tool("mlir-opt").arg("--show-dialects"), "").stdout)
            .unwrap();
    let is_known =
        |info: &&OpInfo| listing.split([',', ' ', '\n']).any(|name| name == info.dialect_name());
    let ops: Vec<_> = ctx.registry().ops().filter(is_known).zip(seed..).collect();
    let mut pieces: Vec<_> = ops
        .par_iter()
        .flat_map(|&(info, seed)| search(ctx, info, seed, &types, &attributes))
        .collect();
    pieces.dedup_by(|a, b| a.text == b.text);
    let (refused, accepted) = assert_agreement(upstream, &pieces);
    assert!(refused > 2000 && accepted > 500, "{refused} {accepted}");
}
