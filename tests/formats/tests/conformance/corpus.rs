//! Real IR, through our custom forms and back.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use opsmith::text::PrintOptions;
use opsmith_test_support::{files_below, shared};
use regex_lite::Regex;

use crate::{Upstream, assert_none, upstream, without_names};

const GENERIC: [&str; 2] = ["--mlir-print-op-generic", "--mlir-print-local-scope"];

/// The files' names, and their generic forms as `mlir-opt` prints them by default.
fn corpus(upstream: &Upstream) -> Option<(Vec<String>, Vec<String>)> {
    let files = files_below(&shared()?.join("corpus/ir"), "mlir");
    let sources: Vec<_> = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let generic = upstream.theirs(&GENERIC[..1], &sources);
    assert!(generic.len() > 350 && generic.iter().all(|text| !text.is_empty()));
    Some((
        files.iter().map(|file| file.file_name().unwrap().display().to_string()).collect(),
        generic,
    ))
}

/// The files share a context, which numbers resources that have the same name.
fn without_suffixes(text: &str) -> String {
    static SUFFIX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(dense_resource<\w+?)(_\d+)*>").unwrap());
    SUFFIX.replace_all(text, "$1>").into_owned()
}

#[test]
fn both_parsers_read_our_custom_forms_back_to_the_same_ir() {
    let Some(upstream) = upstream() else { return };
    let Some((names, generic)) = corpus(upstream) else { return };
    let print = |text: &String| {
        upstream.ours(text, true, PrintOptions::new()).unwrap_or_else(|error| error)
    };
    let custom: Vec<_> = generic.iter().map(print).collect();
    let (wanted, read_by_mlir) =
        (upstream.theirs(&GENERIC, &generic), upstream.theirs(&GENERIC, &custom));
    // A custom form drops an optional attribute that has its default value, in MLIR too.
    let settled = upstream.theirs(&GENERIC, &upstream.theirs(&[], &generic));
    let mut faults = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let local = PrintOptions::new().generic(true).local_scope(true);
        let read_by_us = upstream.ours(&custom[index], true, local).unwrap_or_else(|error| error);
        for (reader, found) in [("mlir-opt", &read_by_mlir[index]), ("our parser", &read_by_us)] {
            let [found, wanted, settled] =
                [found, &wanted[index], &settled[index]].map(|text| without_suffixes(text));
            let mut expected = wanted.lines().zip(settled.lines().chain(std::iter::repeat("")));
            let mut lines = found.lines();
            let fault = expected.find_map(|(wanted, settled)| {
                let found = lines.next().unwrap_or("nothing");
                (found != wanted && found != settled).then_some((found, wanted))
            });
            if let Some((found, wanted)) = fault.or(lines.next().zip(Some("nothing"))) {
                faults.push(format!(
                    "{name}: {reader}\n  found:  {found:.300}\n  wanted: {wanted:.300}"
                ));
            }
        }
    }
    assert_none(&faults);
}

/// Each op is known by its location, at the end of its last line.
#[test]
fn ops_that_need_no_hook_print_as_in_mlir() {
    let Some(upstream) = upstream() else { return };
    let Some((names, generic)) = corpus(upstream) else { return };
    let located = upstream.theirs(&[GENERIC[0], GENERIC[1], "--mlir-print-debuginfo"], &generic);
    let theirs = upstream.theirs(&[GENERIC[1], "--mlir-print-debuginfo"], &located);
    let (mut faults, mut compared, mut kinds) = (Vec::new(), 0, BTreeSet::new());
    for ((name, source), theirs) in names.iter().zip(&located).zip(&theirs) {
        let ours = upstream
            .ours(source, false, PrintOptions::new().debug_info(true).local_scope(true))
            .unwrap();
        let (ours, theirs) =
            (without_suffixes(&without_names(&ours)), without_suffixes(&without_names(theirs)));
        let by_location: HashMap<_, _> =
            theirs.lines().filter_map(|line| Some((line.rsplit_once(" loc(")?.1, line))).collect();
        let headers: HashSet<_> = theirs.lines().collect();
        for line in ours.lines().filter(|line| !line.starts_with(['^', '}', '{', '#', ')'])) {
            if let Some(quoted) = line.strip_prefix('"') {
                let op = quoted.split('"').next().unwrap();
                if upstream.needs_no_hook(op) {
                    faults.push(format!("{name}: not in its custom form: {line:.200}"));
                }
                continue;
            }
            let same_op = line.rsplit_once(" loc(").map(|(_, location)| by_location.get(location));
            if same_op == Some(None) {
                // The custom form of its parent leaves it out.
                continue;
            }
            let same_op = same_op.flatten();
            // Inside an op that we print generically, another dialect is the default.
            let is_same = |theirs: &str| {
                let is_short_for = |short: &str, long: &str| {
                    long.split_once('.').is_some_and(|(_, rest)| rest == short)
                };
                line == theirs || is_short_for(theirs, line) || is_short_for(line, theirs)
            };
            if !same_op.map_or_else(
                || headers.iter().any(|header| is_same(header)),
                |theirs| is_same(theirs),
            ) {
                faults.push(format!(
                    "{name}:\n  ours: {line:.300}\n  MLIR: {:.300}",
                    same_op.unwrap_or(&"no such line")
                ));
            }
            compared += 1;
            kinds.insert(line.split([' ', '(', '<', '[']).next().unwrap().to_owned());
        }
    }
    println!("{compared} ops of {} kinds are in their custom form", kinds.len());
    assert_none(&faults);
    assert!(compared > 3_000 && kinds.contains("arith.cmpi"));
}
