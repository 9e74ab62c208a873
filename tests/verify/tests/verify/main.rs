//! Tests of predicates and declared checks that need no LLVM.

mod attributes;
mod bad_input;
mod hooks;
mod mistakes;
mod ops;
mod traits;
mod types;
mod values;

use opsmith::generated::Hook;
use opsmith::registry::DialectDef;
use opsmith::schema::DialectDesc;
use opsmith::text::ParseOptions;
use opsmith::{Context, Ir};
use opsmith_ods::{Loaded, Options, Root};

const HEADER: &str = r#"include "mlir/IR/OpBase.td" include "mlir/IR/EnumAttr.td" include "mlir/Interfaces/InferTypeOpInterface.td" def D : Dialect { let name = "d"; let cppNamespace = "::d"; } class O<string name, dag args = (ins), dag gives = (outs), list<Trait> traits = []> : Op<D, name, traits> { let arguments = args; let results = gives; }
"#;

fn load(definitions: &str) -> Loaded {
    let text = format!("{HEADER}{definitions}");
    opsmith_ods::load(Root::Text { name: "d.td".into(), text }, &Options::default())
}

fn describe(definitions: &str) -> DialectDesc {
    let mut loaded = load(definitions);
    assert!(!loaded.has_errors(), "{}", loaded.render());
    loaded.dialects.remove(0).desc
}

/// A context with the dialect `d`.
struct Dialect(Context);

impl Dialect {
    fn new(definitions: &str) -> Self {
        Self::with_hooks(definitions, &[])
    }

    /// Each hook is named by its detail.
    fn with_hooks(definitions: &str, supplied: &[(&str, Hook)]) -> Self {
        let mut def = DialectDef::from(describe(definitions));
        def.hooks.resize(def.desc.hooks.len(), None);
        for (detail, hook) in supplied {
            let id = def.desc.hooks.iter().position(|known| known.detail == *detail);
            def.hooks[id.unwrap_or_else(|| panic!("no {detail} among {:?}", def.desc.hooks))] =
                Some(*hook);
        }
        let ctx = Context::new();
        ctx.allow_unregistered_dialects(true).register_def(def);
        Self(ctx)
    }

    /// The error in `source`, without the op's name, or else `ok`.
    fn verdict(&self, source: &str) -> String {
        match ParseOptions::new().parse(&mut Ir::new(&self.0), source) {
            Ok(_) => "ok".to_owned(),
            Err(error) => error
                .message()
                .split_once("' op ")
                .map_or(error.message(), |parts| parts.1)
                .to_owned(),
        }
    }

    /// The verdict on an op that is written as `name <{properties}> (operands) -> results`, with
    /// the types of its operands between semicolons.
    fn op(&self, op: &str) -> String {
        let (head, results) = op.rsplit_once(" -> ").unwrap_or((op, "()"));
        let (head, operands) = head.strip_suffix(')').unwrap().rsplit_once(" (").unwrap();
        let (name, properties) = head.split_once(' ').unwrap_or((head, ""));
        let types: Vec<_> = operands.split(';').filter(|ty| !ty.is_empty()).collect();
        let values: Vec<_> = (0..types.len()).map(|index| format!("%v{index}")).collect();
        let define = |(value, ty)| format!("{value} = \"t.value\"() : () -> ({ty})\n");
        let prelude: String = values.iter().zip(&types).map(define).collect();
        self.verdict(&format!(
            "{prelude}\"d.{name}\"({}) {properties} : ({}) -> {results}",
            values.join(","),
            types.join(",")
        ))
    }

    /// Checks lines of the form `op => verdict`.
    #[track_caller]
    fn check(&self, lines: &str) {
        // The second round is answered from what the first left in memory.
        for line in
            lines.lines().chain(lines.lines()).map(str::trim).filter(|line| !line.is_empty())
        {
            let (op, verdict) = line.split_once(" => ").unwrap();
            assert_eq!(self.op(op), verdict, "{op}");
        }
    }
}

/// Checks rows of a constraint, what meets it and what does not, each list between semicolons.
/// `usage` makes an op's text from its name and a sample.
#[track_caller]
fn check_constraints(prelude: &str, rows: &[[&str; 3]], usage: impl Fn(&str, &str) -> String) {
    let define = |(index, row): (usize, &[&str; 3])| {
        format!("def D_Op{index} : O<\"op{index}\", (ins {}:$x)>;\n", row[0])
    };
    let definitions = prelude.to_owned() + &rows.iter().enumerate().map(define).collect::<String>();
    assert_eq!(describe(&definitions).hooks, []);
    let dialect = Dialect::new(&definitions);
    let mut faults = Vec::new();
    for (index, [constraint, good, bad]) in rows.iter().enumerate() {
        // The second round is answered from the remembered verdicts.
        for (samples, is_good) in [(good, true), (bad, false)].repeat(2) {
            for sample in samples.split(';') {
                let verdict = dialect.op(&usage(&format!("op{index}"), sample));
                let is_refusal =
                    verdict.contains("must be") || verdict.contains("failed to satisfy");
                if if is_good { verdict != "ok" } else { !is_refusal } {
                    faults.push(format!("{constraint} on {sample}: {verdict}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
