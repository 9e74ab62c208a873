//! Each op on edge constants of many types folds to what MLIR folds it to.

use opsmith::attributes::{ApFloat, ApInt};
use opsmith::types::FloatKind;
use opsmith_test_support::{Llvm, llvm};

use crate::{assert_none, ours, printed, theirs};

const WIDTHS: [u32; 7] = [1, 2, 8, 33, 64, 65, 200];

/// A type and constants of it.
type Samples = (String, Vec<String>);

fn integers() -> Vec<Samples> {
    let of = |name: String, width: u32| {
        let small = [0, 1, -1, 3, -7].map(|value| ApInt::from_i64(width, value));
        let values = small.into_iter().chain([ApInt::signed_min(width), ApInt::signed_max(width)]);
        let mut values = Vec::from_iter(values.map(|value| value.to_decimal(width > 1)));
        values.sort();
        values.dedup();
        (name, values)
    };
    WIDTHS
        .into_iter()
        .map(|width| of(format!("i{width}"), width))
        .chain([of("index".into(), 64)])
        .collect()
}

fn floats() -> Vec<(FloatKind, Samples)> {
    let of = |kind: FloatKind| {
        let plain = [0.0, -0.0, 1.0, -2.7].map(|value| ApFloat::from_f64(kind, value));
        let edges = [
            ApFloat::from_bits(kind, 1),
            ApFloat::largest(kind, false),
            ApFloat::infinity(kind, true),
            ApFloat::nan(kind),
        ];
        let values = plain.into_iter().chain(edges).map(|value| format!("0x{:X}", value.to_bits()));
        (kind, (kind.name().to_owned(), values.collect()))
    };
    FloatKind::ALL.map(of).into()
}

/// One op on constants. Its text calls them `%a` and `%b`.
struct Case {
    constants: String,
    op: String,
    results: Vec<String>,
}

impl Case {
    /// MLIR folds these ops to zero or less, in the format that has no such number.
    fn gives_unsigned_float(&self, names: &[&str]) -> bool {
        self.results[0] == "f8E8M0FNU" && names.iter().any(|name| self.op.starts_with(name))
    }
}

fn pairs((ty, values): &Samples) -> impl Iterator<Item = String> {
    let both =
        move |a, b| format!("%a = arith.constant {a} : {ty}\n%b = arith.constant {b} : {ty}");
    values.iter().flat_map(move |a| values.iter().map(move |b| both(a, b)))
}

/// The constants that each function returns, or `None` where an op is left.
fn outcomes(output: &str) -> Vec<Option<Vec<&str>>> {
    let outcome = |function| {
        let lines = Vec::from_iter(str::lines(function).map(str::trim));
        let returned =
            lines.iter().find_map(|line| line.strip_prefix("return "))?.split(" : ").next()?;
        let constant = |name| {
            lines
                .iter()
                .find_map(|line| line.strip_prefix(name)?.strip_prefix(" = arith.constant "))
        };
        returned.split(", ").map(constant).collect()
    };
    output.split("func.func").skip(1).map(outcome).collect()
}

/// `differs` accepts the cases where just one side folds, given whether that is ours.
fn assert_same_folds(llvm: &Llvm, cases: &[Case], differs: fn(&Case, bool) -> bool) {
    let function = |(at, Case { constants, op, results }): (usize, &Case)| {
        let (names, types) = (["%r", "%s"][..results.len()].join(", "), results.join(", "));
        format!(
            "func.func @f{at}() -> ({types}) {{\n{constants}\n{names} = arith.{op}\nreturn {names} : {types}\n}}\n"
        )
    };
    let input: String = cases.iter().enumerate().map(function).collect();
    let (found, wanted) = (
        printed(ours(&["--canonicalize"], &input)),
        printed(theirs(llvm, &["--canonicalize"], &input)),
    );
    let (found, wanted) = (outcomes(&found), outcomes(&wanted));
    assert!(found.len() == cases.len() && wanted.len() == cases.len());
    let agreed = found.iter().zip(&wanted).filter(|(a, b)| a.is_some() && a == b).count();
    eprintln!("{} cases, of which both fold {agreed} alike", cases.len());
    let faults = Vec::from_iter(cases.iter().zip(found.iter().zip(&wanted)).filter_map(
        |(case, (found, wanted))| {
            let is_fine = found == wanted
                || found.is_some() != wanted.is_some() && differs(case, found.is_some());
            (!is_fine).then(|| {
                format!(
                    "{} {}: ours {found:?}, MLIR {wanted:?}",
                    case.op,
                    case.constants.replace("arith.constant ", "").replace('\n', " ")
                )
            })
        },
    ));
    assert_none(&faults, cases.len());
    assert!(agreed > cases.len() / 2);
}

#[test]
fn integer_ops() {
    let Some(llvm) = llvm() else { return };
    let mut cases = Vec::new();
    for samples @ (ty, _) in &integers() {
        for constants in pairs(samples) {
            let mut add = |op: String, results: &[&str]| {
                let results = results.iter().map(|&ty| ty.to_owned()).collect();
                cases.push(Case { constants: constants.clone(), op, results });
            };
            let names = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli shrsi shrui maxsi maxui minsi minui";
            names.split(' ').for_each(|name| add(format!("{name} %a, %b : {ty}"), &[ty]));
            for test in ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"] {
                add(format!("cmpi {test}, %a, %b : {ty}"), &["i1"]);
            }
            add(format!("addui_extended %a, %b : {ty}, i1"), &[ty, "i1"]);
            add(format!("mulsi_extended %a, %b : {ty}"), &[ty, ty]);
            add(format!("mului_extended %a, %b : {ty}"), &[ty, ty]);
        }
    }
    // MLIR gives up on some rounded quotients whose steps overflow, although the result fits.
    assert_same_folds(llvm, &cases, |case, we_fold| we_fold && case.op.starts_with("ceildivsi"));
}

#[test]
fn float_ops() {
    let Some(llvm) = llvm() else { return };
    let mut cases = Vec::new();
    for (kind, samples @ (ty, _)) in &floats() {
        for constants in pairs(samples) {
            let mut add = |op: String, result: &str| {
                cases.push(Case {
                    constants: constants.clone(),
                    op,
                    results: vec![result.to_owned()],
                });
            };
            let names = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf";
            // MLIR's floats cannot divide in a format that has no NaN to give.
            let is_safe =
                |name: &&str| ApFloat::nan(*kind).is_nan() || !["divf", "remf"].contains(name);
            names
                .split(' ')
                .filter(is_safe)
                .for_each(|name| add(format!("{name} %a, %b : {ty}"), ty));
            if *kind == FloatKind::F32 {
                for test in
                    "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(' ')
                {
                    add(format!("cmpf {test}, %a, %b : {ty}"), "i1");
                }
            }
        }
    }
    assert_same_folds(llvm, &cases, |case, we_fold| {
        !we_fold && case.gives_unsigned_float(&["subf", "remf"])
    });
}

#[test]
fn conversions() {
    let Some(llvm) = llvm() else { return };
    let mut cases = Vec::new();
    let mut add = |names: &[&str], (from, values): &Samples, to: &String| {
        for (name, value) in
            names.iter().flat_map(|name| values.iter().map(move |value| (name, value)))
        {
            let constants = format!("%a = arith.constant {value} : {from}");
            cases.push(Case {
                constants,
                op: format!("{name} %a : {from} to {to}"),
                results: vec![to.clone()],
            });
        }
    };
    let (mut integers, floats) = (integers(), floats());
    let index = integers.pop().unwrap();
    for (at, (integer, width)) in integers.iter().zip(WIDTHS).enumerate() {
        add(&["index_cast", "index_castui"], integer, &index.0);
        add(&["index_cast", "index_castui"], &index, &integer.0);
        for wider in &integers[at + 1..] {
            add(&["extsi", "extui"], integer, &wider.0);
            add(&["trunci"], wider, &integer.0);
        }
        for (kind, float) in &floats {
            add(&["sitofp", "uitofp"], integer, &float.0);
            add(&["fptosi", "fptoui"], float, &integer.0);
            if kind.width() == width {
                add(&["bitcast"], integer, &float.0);
                add(&["bitcast"], float, &integer.0);
            }
        }
    }
    for ((from, narrow), (to, wide)) in
        floats.iter().flat_map(|a| floats.iter().map(move |b| (a, b)))
    {
        // What becomes of the payload of a NaN is not defined.
        let numbers = |kind: FloatKind, (ty, values): &Samples| {
            let is_number = |bits: &&String| {
                !ApFloat::from_bits(kind, u128::from_str_radix(&bits[2..], 16).unwrap()).is_nan()
            };
            (ty.clone(), Vec::from_iter(values.iter().filter(is_number).cloned()))
        };
        if from.width() < to.width() {
            add(&["extf"], &numbers(*from, narrow), &wide.0);
            add(&["truncf"], &numbers(*to, wide), &narrow.0);
        }
    }
    // MLIR makes zero of an infinity, in the formats of 4 and 6 bits that have no such value.
    assert_same_folds(llvm, &cases, |case, we_fold| {
        let is_tiny = case.op.starts_with("truncf") && matches!(&case.results[0][..2], "f4" | "f6");
        !we_fold && (is_tiny || case.gives_unsigned_float(&["extf", "truncf", "sitofp", "uitofp"]))
    });
}
