//! Made-up instances of every op, type and attribute of MLIR whose syntax needs no hook.
//!
//! The ops meet the constraints of their parts and no more, so nothing is verified.

use std::collections::{BTreeSet, HashMap};

use opsmith::attributes::{DialectAttr, TypeAttr};
use opsmith::schema::{
    Arity, Constraint, ConstraintId, DialectDesc, GroupDesc, GroupSizes, OpDesc, SlotDesc,
};
use opsmith::text::PrintOptions;
use opsmith::types::DialectType;
use opsmith::{Attribute, Ir, Location, OpName, OpState, Type};

use crate::{Upstream, assert_none, samples, upstream, without_names};

const UNVERIFIED: [&str; 4] = [
    "--mlir-very-unsafe-disable-verifier-on-parsing",
    "--verify-each=0",
    "--mlir-print-assume-verified",
    "--mlir-print-local-scope",
];

fn local() -> PrintOptions {
    PrintOptions::new().local_scope(true)
}

/// The builtin samples, and those instances of definitions that `mlir-opt` takes. It must print
/// them as we do.
fn pool(
    upstream: &Upstream,
    random: &mut fastrand::Rng,
    faults: &mut Vec<String>,
) -> Vec<Attribute> {
    let ctx = &upstream.ctx;
    let (mut pool, defs) = (samples::builtin(ctx), samples::declared(ctx, &upstream.descs));
    let mut covered = BTreeSet::new();
    // Each round can nest the values of the rounds before.
    for _ in 0..3 {
        let mut fitting = |class: &str| {
            pool.iter().copied().filter(|&value| is_of_class(upstream, value, class)).collect()
        };
        let made: Vec<_> = defs
            .iter()
            .filter_map(|&def| Some((def.2, samples::instance(ctx, def, &mut fitting, random)?)))
            .collect();
        let pieces: Vec<_> = made
            .iter()
            .map(|(_, value)| format!("\"t.hold\"() {{a = {}}} : () -> ()", value.display(ctx)))
            .collect();
        for (((def, value), piece), theirs) in
            made.iter().zip(&pieces).zip(upstream.theirs(&UNVERIFIED, &pieces))
        {
            // The value may break a constraint or a verifier.
            if theirs.is_empty() {
                continue;
            }
            // MLIR leaves out the quotes around an enum's case that is no keyword, and cannot read that.
            let ours = upstream.ours(&theirs, false, local()).unwrap_or_else(|error| error);
            let is_unquoted = !theirs.contains(piece)
                && theirs.replace('"', "").contains(&piece.replace('"', ""));
            if !ours.contains(piece) || ours != theirs && !is_unquoted {
                faults.push(format!("built: {piece}\n read: {ours}\n MLIR: {theirs}"));
            }
            if is_unquoted {
                continue;
            }
            covered.insert(&def.name);
            pool.push(*value);
        }
    }
    println!("{} of {} types and attributes are compared", covered.len(), defs.len());
    assert!(covered.len() * 10 > defs.len() * 8);
    pool
}

fn is_of_class(upstream: &Upstream, value: Attribute, class: &str) -> bool {
    let ctx = &upstream.ctx;
    let ty = value.cast::<TypeAttr>(ctx).map(|ty| ty.value(ctx));
    let def = ty
        .and_then(|ty| Some(ty.cast::<DialectType>(ctx)?.def(ctx)))
        .or_else(|| Some(value.cast::<DialectAttr>(ctx)?.def(ctx)));
    if let Some(def) = def {
        return ctx.registry().def(def).desc().class == class;
    }
    let samples: &[&str] = match class.rsplit("::").next().unwrap() {
        "Type" => &["f32", "i32"],
        "Attribute" | "IntegerAttr" => &["1 : i32"],
        "BoolAttr" => &["true"],
        "StringAttr" => &["\"text\""],
        "ArrayAttr" => &["[1, 2]"],
        "DictionaryAttr" => &["{k = 1 : i64}"],
        "SymbolRefAttr" | "FlatSymbolRefAttr" => &["@name"],
        "DenseI32ArrayAttr" => &["array<i32: 1, 2>"],
        "DenseI64ArrayAttr" => &["array<i64: 1, 2>"],
        "DistinctAttr" => &["distinct[0]<>"],
        "AffineMap" => &["affine_map<(d0) -> (d0)>"],
        "MemRefType" => &["memref<4xf32>"],
        "VectorType" => &["vector<4xf32>"],
        _ => &[],
    };
    samples.contains(&&*value.display(ctx).to_string())
}

/// Tells the samples that meet a constraint, by an op that has no other.
struct Probes<'u> {
    upstream: &'u Upstream,
    pool: &'u [Attribute],
    dialect: String,
    constraints: &'u [Constraint],
    known: HashMap<(ConstraintId, bool), Vec<Attribute>>,
}

impl<'u> Probes<'u> {
    fn new(upstream: &'u Upstream, pool: &'u [Attribute], number: usize) -> Self {
        let (desc, dialect) = (&upstream.descs[number], format!("probe{number}"));
        let probes = (0..desc.constraints.len() as u32).flat_map(|constraint| {
            let result = GroupDesc { name: "r".into(), arity: Arity::Single, constraint };
            let slot =
                desc.ops.iter().flat_map(|op| &op.slots).find(|slot| slot.constraint == constraint);
            let slots =
                slot.map(|slot| SlotDesc { default: None, ..slot.clone() }).into_iter().collect();
            [
                OpDesc {
                    name: format!("{dialect}.true{constraint}"),
                    results: vec![result],
                    ..OpDesc::default()
                },
                OpDesc { name: format!("{dialect}.false{constraint}"), slots, ..OpDesc::default() },
            ]
        });
        let (constraints, enums, hooks) =
            (desc.constraints.clone(), desc.enums.clone(), desc.hooks.clone());
        let probes = DialectDesc {
            name: dialect.clone(),
            ops: probes.collect(),
            constraints,
            enums,
            hooks,
            ..DialectDesc::default()
        };
        upstream.ctx.register_def(probes.into());
        Self { upstream, pool, dialect, constraints: &desc.constraints, known: HashMap::new() }
    }

    fn fitting(&mut self, constraint: ConstraintId, of_type: bool) -> &[Attribute] {
        self.known.entry((constraint, of_type)).or_insert_with(|| {
            let ir = &mut Ir::new(&self.upstream.ctx);
            let name = OpName::new(ir, format!("{}.{of_type}{constraint}", self.dialect).as_str());
            // A constraint passes what only its hook could refuse, and MLIR's printer would misread that.
            let predicate = &self.constraints[constraint as usize].predicate;
            let (ctx, needs_hook, shown) =
                (&self.upstream.ctx, !predicate.hooks().is_empty(), format!("{predicate:?}"));
            let is_named = |ty: Type| {
                let class = ty
                    .cast::<DialectType>(ctx)
                    .map(|ty| &ctx.registry().def(ty.def(ctx)).desc().class);
                !needs_hook || class.is_none_or(|class| shown.contains(class))
            };
            let meets = |&value: &Attribute| {
                let mut state = OpState::new(name, Location::UNKNOWN);
                match value.cast::<TypeAttr>(ir) {
                    Some(ty) if of_type && !is_named(ty.value(ir)) => return false,
                    Some(ty) if of_type => state.results.push(ty.value(ir)),
                    None if of_type => return false,
                    _ => state.set_slot(0, Some(value)),
                }
                state.create(ir).verify(ir).is_ok()
            };
            self.pool.iter().copied().filter(meets).take(4).collect()
        })
    }
}

/// The types of some groups, and their sizes. With `full`, every optional part is there.
fn groups(
    groups: &[GroupDesc],
    probes: &mut Probes,
    size: &mut dyn FnMut() -> usize,
) -> Option<(Vec<String>, Vec<usize>)> {
    let (mut types, mut sizes) = (Vec::new(), Vec::new());
    for group in groups {
        let count = match group.arity {
            Arity::Single => 1,
            Arity::Optional => size().min(1),
            _ => size(),
        };
        let ctx = &probes.upstream.ctx;
        if count > 0 {
            let ty = probes.fitting(group.constraint, true).first()?.display(ctx).to_string();
            types.extend(std::iter::repeat_n(ty, count));
        }
        sizes.push(count);
    }
    Some((types, sizes))
}

/// An op in generic form. Each optional part is there with a chance of `percent`.
fn sample_op(
    op: &OpDesc,
    probes: &mut Probes,
    percent: u8,
    random: &mut fastrand::Rng,
) -> Option<String> {
    let ctx = &probes.upstream.ctx;
    let mut sizes_of = |declared: &[GroupDesc], rule: GroupSizes| {
        let mut draw = || if random.u8(..100) < percent { random.usize(1..3) } else { 0 };
        let equal = draw().min(if declared.iter().any(|group| group.arity == Arity::Optional) {
            1
        } else {
            2
        });
        groups(declared, probes, &mut || if rule == GroupSizes::Equal { equal } else { draw() })
    };
    let (operands, operand_sizes) = sizes_of(&op.operands, op.operand_sizes)?;
    let (results, result_sizes) = sizes_of(&op.results, op.result_sizes)?;
    let array =
        |sizes: &[usize]| format!("array<i32: {}>", format!("{sizes:?}").trim_matches(['[', ']']));
    let mut slots = Vec::new();
    for (index, slot) in (0..).zip(&op.slots) {
        let value = if op.operand_sizes == GroupSizes::Segments(index) {
            array(&operand_sizes)
        } else if op.result_sizes == GroupSizes::Segments(index) {
            array(&result_sizes)
        } else if let Some(group) =
            op.operands.iter().position(|group| group.arity == Arity::VariadicOfVariadic(index))
        {
            array(&[operand_sizes[group], 0])
        } else {
            let value = random
                .choice(probes.fitting(slot.constraint, false))
                .map(|value| value.display(ctx).to_string());
            match value {
                _ if (slot.optional || slot.default.is_some())
                    && (value.is_none() || random.u8(..100) >= percent) =>
                {
                    continue;
                }
                value => value?,
            }
        };
        slots.push(format!("{} = {value}", slot.name));
    }
    let list = |count: usize, item: &dyn Fn(usize) -> String| {
        (0..count).map(item).collect::<Vec<_>>().join(", ")
    };
    let around = |open, text: String, close| {
        if text.is_empty() { text } else { format!("{open}{text}{close}") }
    };
    Some(format!(
        "\"t.in\"() ({{\n^bb0({}):\n{}\"{}\"({}){} {} {} : ({}) -> ({})\n%next = \"t.br\"()[^bb1] : () -> i1\n^bb1: \"t.end\"() : () -> ()\n}}) : () -> ()",
        list(operands.len(), &|at| format!("%a{at}: {}", operands[at])),
        if results.is_empty() { String::new() } else { format!("%r:{} = ", results.len()) },
        op.name,
        list(operands.len(), &|at| format!("%a{at}")),
        around("[", list(op.successors.len(), &|_| "^bb1".into()), "]"),
        around("<{", slots.join(", "), "}>"),
        around("(", list(op.regions.len(), &|_| "{ %x = \"t.end\"() : () -> i1 }".into()), ")"),
        operands.join(", "),
        results.join(", "),
    ))
}

#[test]
fn every_declared_syntax_prints_and_parses_as_in_mlir() {
    let Some(upstream) = upstream() else { return };
    let (mut random, mut faults) = (fastrand::Rng::with_seed(1), Vec::new());
    let pool = pool(upstream, &mut random, &mut faults);
    let (mut names, mut pieces, mut declared) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (number, desc) in upstream.descs.iter().enumerate() {
        let mut probes = Probes::new(upstream, &pool, number);
        for op in &desc.ops {
            let needs_no_hook = upstream.needs_no_hook(&op.name);
            let knows_defaults = op
                .slots
                .iter()
                .flat_map(|slot| &slot.default)
                .all(|default| default.hooks().is_empty());
            // Its C++ replaces the printer of `prop-dict`, which the records do not tell.
            if needs_no_hook
                && knows_defaults
                && op.name != "xevm.memfence"
                && declared.insert(&op.name)
            {
                let samples: BTreeSet<_> = [0, 50, 100]
                    .iter()
                    .filter_map(|&percent| sample_op(op, &mut probes, percent, &mut random))
                    .collect();
                names.extend(samples.iter().map(|_| &op.name));
                pieces.extend(samples);
            }
        }
    }
    let custom = upstream.theirs(&UNVERIFIED, &pieces);
    let read_back =
        upstream.theirs(&[&UNVERIFIED[..], &["--mlir-print-op-generic"]].concat(), &custom);
    let generic =
        upstream.theirs(&[&UNVERIFIED[..], &["--mlir-print-op-generic"]].concat(), &pieces);
    let (mut printed, mut parsed) = (BTreeSet::new(), BTreeSet::new());
    for (index, name) in names.into_iter().enumerate() {
        if custom[index].is_empty() || custom[index].contains("<<NULL") {
            continue;
        }
        let ours = upstream.ours(&pieces[index], false, local()).unwrap_or_else(|error| error);
        let is_lossless = read_back[index] == generic[index];
        if without_names(&ours) == without_names(&custom[index]) {
            printed.insert(name);
        } else if is_lossless || !ours.contains(&format!("\"{name}\"")) {
            faults.push(format!("{name} prints\n{}\n{}", op_line(&ours), op_line(&custom[index])));
        }
        if !read_back[index].is_empty() && custom[index].starts_with("module") {
            let ours = upstream
                .ours(&custom[index], false, local().generic(true))
                .unwrap_or_else(|error| error);
            if ours == read_back[index] {
                parsed.insert(name);
            } else {
                faults.push(format!(
                    "{name} parses\n{}\n{}\n{}",
                    op_line(&custom[index]),
                    op_line(&ours),
                    op_line(&read_back[index])
                ));
            }
        }
    }
    println!(
        "of {} ops, {} print and {} parse as in MLIR",
        declared.len(),
        printed.len(),
        parsed.len()
    );
    assert_none(&faults);
    assert!(printed.len() * 10 > declared.len() * 8 && parsed.len() * 10 > declared.len() * 7);
}

fn op_line(text: &str) -> &str {
    let is_frame = |line: &&str| {
        line.contains("module") && line.ends_with('{')
            || line.contains("\"t.in\"")
            || line.contains("^bb0")
    };
    text.lines().find(|line| !is_frame(line)).unwrap_or_default()
}
