//! Checks rewrite patterns and compiles them to steps.
//!
//! `source` matches, `result` builds, `native` has the `NativeCodeCall`s of both, and `symbols`
//! the names that tie them together. After a mistake a part stands for something of any kind, so
//! that no second error follows from it.

mod fit;
mod native;
mod result;
mod source;
mod symbols;

use std::mem;
use std::rc::Rc;

use opsmith_schema::expr::Expr;
use opsmith_schema::pattern::{PatternDesc, PatternSetDesc, Register, Step};
use opsmith_schema::{DialectDesc, HookId};
use rustc_hash::FxHashMap;

use crate::model::{Head, Model, Node, Op, Pattern, Place, TypeConstraint};
use crate::predicate::{Kind, PatternCpp};
use crate::words::count;
use crate::{Mistake, Tables};
use symbols::{Entity, Symbol};

/// The patterns of a file, checked and described.
pub struct CompiledPatterns {
    /// Their records.
    pub records: Vec<Pattern>,
    /// Their description, in the same order.
    pub desc: PatternSetDesc,
    /// For each hook of `desc`, what asks for it.
    pub hook_places: Vec<Place>,
    /// The full name of the op that each pattern replaces, with each hook that the pattern needs.
    pub hook_uses: Vec<(String, HookId)>,
    /// The name and the C++ class of each dialect that has an op in them.
    pub dialects: Vec<(String, String)>,
}

/// `None` if there are none. `model` serves to look C++ names up.
pub(crate) fn compile(
    model: &Model,
    patterns: Vec<Pattern>,
    mistakes: &mut Vec<Mistake>,
) -> Option<CompiledPatterns> {
    let mut tables = Tables::default();
    let (mut records, mut descs, mut hook_uses) = (Vec::new(), Vec::new(), Vec::new());
    for pattern in patterns {
        let (source, place) = (&pattern.source, pattern.header.place);
        let Head::Op(root) = &source.head else {
            let message = format!("a pattern must start with an op, not {}", source.description);
            mistakes.push(Mistake::new(source.place, message).within(place));
            continue;
        };
        tables.owner.clone_from(if pattern.is_anonymous { &root.name } else { &pattern.label });
        let namespace = root.cpp_namespace.as_str().into();
        let desc = Compiler::new(PatternCpp { model, tables: &mut tables, namespace })
            .pattern(&pattern, root);
        mistakes.extend(tables.mistakes.drain(..).map(|mistake| mistake.within(place)));
        for used in hooks_of(&desc).into_iter().map(|hook| (root.name.clone(), hook)) {
            if !hook_uses.contains(&used) {
                hook_uses.push(used);
            }
        }
        descs.push(desc);
        records.push(pattern);
    }
    let dialects = model.library.read(|reader| reader.dialects_in_patterns());
    let Tables { enums, hooks, hook_places, .. } = tables;
    let shared = DialectDesc { enums, hooks, ..DialectDesc::default() };
    let desc = PatternSetDesc { patterns: descs, shared };
    (!records.is_empty()).then_some(CompiledPatterns {
        records,
        desc,
        hook_places,
        hook_uses,
        dialects,
    })
}

fn hooks_of(pattern: &PatternDesc) -> Vec<HookId> {
    let of_step = |step: &Step| match step {
        Step::Check(expr) | Step::Compute { value: expr, .. } => expr.hooks(),
        Step::Call { hook, .. } => vec![*hook],
        _ => Vec::new(),
    };
    pattern.matching.iter().chain(&pattern.building).flat_map(of_step).collect()
}

/// The state of the compilation of one pattern.
struct Compiler<'a> {
    cpp: PatternCpp<'a>,
    steps: Vec<Step>,
    registers: u32,
    symbols: Vec<Symbol>,
    /// The ops of the source, root first.
    matched: Vec<Register>,
    /// The root's groups of results, once the replacement is being built.
    root_results: Vec<Entity>,
    /// The constraints that ops declare for the values in these registers.
    declared: FxHashMap<Register, Rc<TypeConstraint>>,
    eithers: u32,
}

impl<'a> Compiler<'a> {
    fn new(cpp: PatternCpp<'a>) -> Self {
        let (steps, symbols, matched, root_results, declared) = Default::default();
        Self { cpp, steps, registers: 1, symbols, matched, root_results, declared, eithers: 0 }
    }

    fn pattern(mut self, pattern: &Pattern, root: &Op) -> PatternDesc {
        self.match_op(&pattern.source, root, 0);
        pattern.constraints.iter().for_each(|constraint| self.match_constraint(constraint));
        let matching = mem::take(&mut self.steps);
        let replacements = self.build_all(pattern, root);
        self.check_progress(pattern);
        PatternDesc {
            name: pattern.label.clone(),
            benefit: pattern.added_benefit.saturating_add(self.matched.len() as i32),
            root: source::matched_op(root),
            registers: self.registers,
            matching,
            building: self.steps,
            replacements,
        }
    }

    fn register(&mut self) -> Register {
        self.registers += 1;
        self.registers - 1
    }

    /// Adds a step that fills a new register.
    fn fill(&mut self, kind: Kind, step: impl FnOnce(Register) -> Step) -> Entity {
        let register = self.register();
        self.steps.push(step(register));
        Entity { register, kind }
    }

    fn compute(&mut self, value: Expr, kind: Kind) -> Entity {
        self.fill(kind, |to| Step::Compute { value, to })
    }

    fn check(&mut self, condition: Expr) {
        if condition != Expr::Bool(true) {
            self.steps.push(Step::Check(condition));
        }
    }

    /// Spreads a list over one register for each of `kinds`.
    fn members(&mut self, list: Register, kinds: impl IntoIterator<Item = Kind>) -> Vec<Entity> {
        let members = kinds.into_iter().map(|kind| Entity { register: self.register(), kind });
        let members: Vec<_> = members.collect();
        self.steps.push(Step::Members { list, to: members.iter().map(|it| it.register).collect() });
        members
    }

    /// Reports a mistake, and gives what stands for the part that has it.
    fn fail(&mut self, mistake: Mistake) -> Entity {
        self.cpp.tables.report(mistake);
        self.unknown()
    }

    fn unknown(&mut self) -> Entity {
        Entity { register: self.register(), kind: Kind::Any }
    }

    /// Whether `node` gives `op` as many arguments as it takes. If not, that is reported.
    fn has_arity(&mut self, node: &Node, op: &Op, given: usize) -> bool {
        let wanted = op.arguments.len();
        if given != wanted {
            let message = format!(
                "`{}` takes {}, but the pattern gives it {given}",
                op.header.record,
                count(wanted, "argument")
            );
            let names = op.arguments.iter().map(|&it| symbols::Slot::of(op, it).name());
            let names = names.collect::<Vec<_>>().join(", ");
            let mistake = Mistake::new(node.place, message);
            self.fail(if wanted == 0 {
                mistake
            } else {
                mistake.help(format!("it takes {names}"))
            });
        }
        given == wanted
    }
}
