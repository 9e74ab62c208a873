//! Gives the same IR to `mlir-opt` and to our verifier.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use opsmith::schema::OpTrait;
use opsmith::schema::expr::{Class, Expr};
use opsmith::text::{ParseOptions, PrintOptions};
use opsmith::{Ir, Op};
use opsmith_test_support::{Llvm, run};
use rayon::prelude::*;
use regex_lite::Regex;

use crate::{Library, Upstream};

/// IR in generic form, and the name of the op that it is about.
pub struct Piece {
    pub op: String,
    pub text: String,
}

impl Piece {
    pub fn of(ir: &Ir, op: Op, root: Op) -> Self {
        let options = PrintOptions::new().generic(true).assume_verified(true);
        Self { op: op.info(ir).name().to_owned(), text: root.display_with(ir, options).to_string() }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Verdict {
    Accepted,
    Refused(String),
    Crashed,
}

/// The errors that generated verifiers and MLIR's native traits give.
static DECLARED: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"(operand|result) #\d+ must be .*, but got",
        r"(attribute|property) '\w+' failed to satisfy constraint",
        r"failed to verify (that|constraint)",
        r"op requires attribute '\w+'$",
        r"op requires (zero \w+|a single operand|one result|one region|.* successors? but found \d+)$",
        r"op expected \d+ (or more )?(operands, but found \d+|results|regions)$",
        r"group starting at #\d+",
        r"does not match with the total size",
        r"op requires the same (type|element type|shape|encoding) for all",
        r"op requires all operands to have the same type",
        r"op requires a floating point type",
        r"non-scalar",
        r"broadcast.compatible|cannot broadcast vector with tensor",
        r"op operands don't have matching ranks|op result type has different rank than operands",
        r"op expects (parent op (to be one of )?'|region #\d+ to have 0 or 1|regions to end with|a non-empty block)",
        r"should have no arguments",
        r"in property conversion|size mismatch in attribute conversion",
    ];
    Regex::new(&patterns.join("|")).unwrap()
});

/// What `mlir-opt` says of each piece. After a crash it starts again.
fn theirs(llvm: &Llvm, pieces: &[Piece]) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    while verdicts.len() < pieces.len() {
        // The op after a piece is refused, which shows that the piece is done with.
        let marked =
            |piece: &Piece| format!("{}\n// -----\n\"builtin.done\"() : () -> ()\n", piece.text);
        let input =
            pieces[verdicts.len()..].iter().map(marked).collect::<Vec<_>>().join("// -----\n");
        let mut command = llvm.tool("mlir-opt");
        command.args([
            "--allow-unregistered-dialect",
            "--split-input-file",
            "--mlir-disable-threading",
        ]);
        command.args(["--mlir-print-op-generic", "--mlir-print-op-on-diagnostic=false"]);
        let output = run(command.env("LLVM_DISABLE_SYMBOLIZATION", "1"), input);
        let (errors, mut verdict) = (String::from_utf8_lossy(&output.stderr), Verdict::Accepted);
        for (_, message) in errors.lines().filter_map(|line| line.split_once("error: ")) {
            if message.contains("'builtin.done'") {
                verdicts.push(std::mem::replace(&mut verdict, Verdict::Accepted));
            } else if verdict == Verdict::Accepted {
                verdict = Verdict::Refused(message.to_owned());
            }
        }
        if verdicts.len() < pieces.len() {
            assert!(output.status.code().is_none(), "{errors}");
            verdicts.push(Verdict::Crashed);
        }
    }
    verdicts
}

fn fails_silently(llvm: &Llvm, piece: &Piece) -> bool {
    !run(llvm.tool("mlir-opt").arg("--allow-unregistered-dialect"), &piece.text).status.success()
}

fn ours(library: &Library, piece: &Piece) -> Verdict {
    match ParseOptions::new().parse(&mut Ir::new(&library.ctx), &piece.text) {
        Ok(_) => Verdict::Accepted,
        Err(error) => Verdict::Refused(error.message().to_owned()),
    }
}

/// The wording of the checks that need a function or an interface from a dialect's C++.
fn checks_that_need_code(library: &Library) -> HashSet<&str> {
    let needs_code = |predicate: &Expr| {
        let is_attached = |step: &Expr| {
            matches!(step, Expr::Isa { class: Class::Interface { attached_by_hand: true, .. }, .. })
        };
        predicate.contains(is_attached) || !predicate.hooks().is_empty()
    };
    let checks = library.parts.iter().flat_map(|(desc, _)| {
        let traits = desc.ops.iter().flat_map(|op| &op.traits).filter_map(|listed| match listed {
            OpTrait::Predicate { summary, predicate } => Some((summary, predicate)),
            _ => None,
        });
        desc.constraints
            .iter()
            .map(|constraint| (&constraint.summary, &constraint.predicate))
            .chain(traits)
    });
    checks.filter(|(_, predicate)| needs_code(predicate)).map(|(summary, _)| &**summary).collect()
}

/// The summary of the constraint that `message` is about.
fn summary_in(message: &str) -> &str {
    let after = |lead| Some(message.split_once(lead)?.1);
    let summary = after(" must be ").and_then(|rest| Some(rest.rsplit_once(", but got")?.0));
    after("to verify that ").or(after("constraint: ")).or(summary).unwrap_or_default()
}

/// Checks that we refuse what `mlir-opt` refuses for a declared constraint, in the same words, and
/// nothing that it accepts. Returns how many pieces were refused alike, and how many accepted.
pub fn assert_agreement(upstream: &Upstream, pieces: &[Piece]) -> (usize, usize) {
    let wanted: Vec<_> =
        pieces.par_chunks(200).flat_map(|chunk| theirs(upstream.llvm, chunk)).collect();
    let (mut faults, mut tally) = (Vec::new(), BTreeMap::<_, usize>::new());
    for library in &upstream.libraries {
        let unchecked = checks_that_need_code(library);
        let found: Vec<_> = pieces.par_iter().map(|piece| ours(library, piece)).collect();
        for ((piece, wanted), found) in pieces.iter().zip(&wanted).zip(&found) {
            let outcome = match (wanted, found) {
                (Verdict::Accepted, Verdict::Accepted) => "accepted",
                // MLIR does not notice groups that cannot be equal.
                (Verdict::Accepted, Verdict::Refused(message))
                    if message.contains("shared equally") =>
                {
                    "unequal groups"
                }
                (Verdict::Accepted, _) if fails_silently(upstream.llvm, piece) => "refused by C++",
                (Verdict::Accepted, _) => "fault",
                (Verdict::Refused(message), _) if !DECLARED.is_match(message) => "refused by C++",
                (Verdict::Refused(_), _) if wanted == found => "refused alike",
                // MLIR refuses a property of the wrong class before it verifies anything.
                (Verdict::Refused(message), Verdict::Refused(_))
                    if message.contains(" conversion") =>
                {
                    "refused alike"
                }
                (Verdict::Refused(message), _) if unchecked.contains(summary_in(message)) => {
                    "needs C++"
                }
                (Verdict::Refused(_), _) => "fault",
                (Verdict::Crashed, _) => "crashed MLIR",
            };
            *tally.entry(outcome).or_default() += 1;
            if outcome == "fault" {
                let line =
                    piece.text.lines().find(|line| line.contains(&format!("\"{}\"", piece.op)));
                let line = line.unwrap_or_default().trim();
                faults.push(format!(
                    "{} library: {line:.400}\n  MLIR: {wanted:?}\n  ours: {found:?}",
                    library.name
                ));
            }
        }
    }
    println!("{} pieces under two libraries: {tally:?}", pieces.len());
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    (tally["refused alike"] / 2, tally["accepted"] / 2)
}
