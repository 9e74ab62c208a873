//! Syntax tree to records.
//!
//! Each expression is read once, into a typed term (`expr`, `operation`). What is known at that
//! point is computed (`fold`); the rest waits for its variables. Using a class, a multiclass or a
//! loop substitutes them (`resolve`), and completing a record substitutes its fields (`complete`).
//!
//! An error does not unwind. It is reported where it arises and leaves a poisoned term, which
//! spreads in silence, so one run finds every independent error and no dependent one.

mod arguments;
mod build;
mod check;
mod complete;
mod convert;
mod draft;
mod expand;
mod explain;
mod expr;
mod fold;
mod multiclass;
mod operation;
mod record;
mod report;
mod resolve;
mod scope;
mod setting;
mod slice;
mod statement;
mod want;

use std::rc::Rc;

use bumpalo::Bump;
use regex_lite::Regex;
use rustc_hash::FxHashMap;

use self::build::Constants;
use self::complete::{Defset, Instances};
use self::draft::Draft;
use self::multiclass::Multiclass;
use self::report::Report;
use self::scope::Scopes;
use self::statement::Surroundings;
use crate::data::record::{ClassData, RecordData};
use crate::data::symbol::Symbols;
use crate::data::term::Term;
use crate::data::types::{Type, Types};
use crate::syntax::ast::Block;
use crate::{Diagnostic, Records};

pub(crate) struct Evaluator<'a> {
    arena: &'a Bump,
    pub symbols: Symbols<'a>,
    types: Types<'a>,
    constants: Constants<'a>,

    classes: Vec<&'a ClassData<'a>>,
    defs: Vec<&'a RecordData<'a>>,
    /// These two are keyed by the id of the name.
    multiclasses: FxHashMap<u32, Rc<Multiclass<'a>>>,
    type_aliases: FxHashMap<u32, Type<'a>>,
    instances: Instances<'a>,
    anonymous_count: u32,

    scopes: Scopes<'a>,
    surroundings: Surroundings<'a>,
    defsets: Vec<Defset<'a>>,
    /// The class or `def` whose text is being read.
    draft: Option<Draft<'a>>,
    /// The class that `draft` will become.
    open_class: Option<&'a ClassData<'a>>,

    /// Empty vectors, kept for their capacity.
    spare_buffers: Vec<Vec<Term<'a>>>,
    /// The regular expression that was used last, with its text.
    last_pattern: Option<(&'a str, Regex)>,
    report: Report<'a>,
    /// The work done in this statement, and the present nesting of it; see `limits`.
    steps: u64,
    depth: u32,
}

impl<'a> Evaluator<'a> {
    pub fn new(arena: &'a Bump, symbols: Symbols<'a>) -> Self {
        let types = Types::new(arena);
        Evaluator {
            arena,
            symbols,
            constants: Constants::new(arena, &types),
            types,
            classes: Vec::new(),
            defs: Vec::new(),
            multiclasses: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            instances: Instances::default(),
            anonymous_count: 0,
            scopes: Scopes::default(),
            surroundings: Surroundings::default(),
            defsets: Vec::new(),
            draft: None,
            open_class: None,
            spare_buffers: Vec::new(),
            last_pattern: None,
            report: Report::default(),
            steps: 0,
            depth: 0,
        }
    }

    /// Evaluates the next statements of the program, and adds what it finds to `diagnostics`.
    /// Gives `false` once a limit has ended the evaluation.
    pub fn run(&mut self, statements: Block<'_, 'a>, diagnostics: &mut Vec<Diagnostic>) -> bool {
        self.statements(statements);
        diagnostics.append(&mut self.report.diagnostics);
        !self.report.has_halted
    }

    pub fn finish(mut self, has_errors: bool) -> Records<'a> {
        let count = self.defs.len();
        self.defs.retain(|record| !record.is_broken.get());
        assert!(has_errors || self.defs.len() == count, "a record is left out only for an error");
        Records {
            symbols: self.symbols.freeze(),
            defs: self.arena.alloc_slice_copy(&self.defs),
            classes: self.arena.alloc_slice_copy(&self.classes),
        }
    }
}
