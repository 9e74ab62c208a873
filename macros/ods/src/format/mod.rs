//! Checks an `assemblyFormat` against its definition and compiles it to [`opsmith_schema::format`].
//!
//! `syntax` reads the string into a tree that knows nothing of definitions. `op` and `def` each
//! walk that tree once, in text order, which is also the order that decides the spacing.

mod ambiguity;
mod brackets;
mod def;
mod directive;
mod lookahead;
mod op;
mod overlap;
mod spacing;
mod syntax;
mod value;

use std::ops::Range;

pub(crate) use def::def_format;
pub use directive::{Argument, Item, Mode, Shape, Signature, def_directives, op_directives};
pub(crate) use op::op_format;
use opsmith_schema::format::{Part, Requirement};
use opsmith_schema::{HookId, HookKind};

use crate::model::{Model, Place, Text};
use crate::{Mistake, Tables};
use ambiguity::Ambiguity;
use spacing::Spacing;
use syntax::{Group, Kind, Node};

/// What the compilers of ops and of types and attributes both keep while they walk a format.
struct Session<'a> {
    model: &'a Model,
    tables: &'a mut Tables,
    text: &'a Text,
    spacing: Spacing,
    /// The hooks that the format needs so far.
    hooks: Vec<HookId>,
    /// The name and the signature of each directive so far.
    overloads: Vec<(String, directive::Overload)>,
    requirements: Vec<Requirement>,
    ambiguities: Vec<Ambiguity>,
    failed: bool,
    /// Whether some element could not be understood. It may be what binds a part, so no part is
    /// reported as missing.
    incomplete: bool,
}

impl<'a> Session<'a> {
    fn new(model: &'a Model, tables: &'a mut Tables, text: &'a Text) -> Self {
        Self {
            model,
            tables,
            text,
            spacing: Spacing::default(),
            hooks: Vec::new(),
            overloads: Vec::new(),
            requirements: Vec::new(),
            ambiguities: Vec::new(),
            failed: false,
            incomplete: false,
        }
    }

    /// Reads the format's text.
    fn parse(&mut self) -> Option<Vec<Node<'a>>> {
        syntax::parse(self.text).map_err(|mistake| self.report(mistake)).ok()
    }

    fn mistake(&self, span: &Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake::new(self.text.at(span.clone()), message)
    }

    fn report(&mut self, mistake: Mistake) {
        self.failed = true;
        self.tables.report(mistake);
    }

    fn error(&mut self, span: &Range<usize>, message: impl Into<String>) {
        self.report(self.mistake(span, message));
    }

    fn error_with_help(&mut self, span: &Range<usize>, message: impl Into<String>, help: &str) {
        self.report(self.mistake(span, message).help(help));
    }

    /// Reports an element that is then left out.
    fn reject<T>(&mut self, mistake: Mistake) -> Option<T> {
        self.incomplete = true;
        self.report(mistake);
        None
    }

    /// Reports that `what` stands at both `first` and `second`.
    fn duplicate(&mut self, what: &str, first: &Range<usize>, second: &Range<usize>) {
        let mistake = self.mistake(second, format!("{what} is already bound"));
        self.report(mistake.related(self.text.at(first.clone()), "it is first bound here"));
    }

    /// Reports that `what`, declared at `declaration`, is not in the format.
    fn missing(&mut self, what: &str, declaration: Place, help: &str) {
        if !self.incomplete {
            let mistake = Mistake::new(self.text.place, format!("the format leaves out {what}"));
            self.report(mistake.related(declaration, "it is declared here").help(help));
        }
    }

    /// The index of the element by which the parser knows `group`, if that is one that it can.
    fn group_opener(&mut self, group: &Group) -> Option<usize> {
        let opener = group.opener();
        let node = &group.then[opener.unwrap_or(0)];
        if matches!(
            node.unqualified().kind,
            Kind::Literal(_) | Kind::Variable(_) | Kind::Custom(..)
        ) {
            return opener;
        }
        let message = format!("an optional group cannot start with {}", node.describe());
        let help = "start it with a literal, a variable or a custom directive";
        self.error_with_help(&node.span, message, help);
        None
    }

    /// Notes that the text can show `parts` only if one of `anchors` is `present`, or none is.
    fn require(&mut self, mut parts: Vec<Part>, anchors: &[Part], present: bool) {
        parts.retain(|part| !anchors.contains(part));
        if !parts.is_empty() {
            self.requirements.push(Requirement { parts, anchors: anchors.to_vec(), present });
        }
    }

    fn need_hook(&mut self, hook: HookId) {
        if !self.hooks.contains(&hook) {
            self.hooks.push(hook);
        }
    }

    fn directive_hook(&mut self, name: &str, span: &Range<usize>) -> HookId {
        let hook = self.tables.hook(HookKind::Directive, name, self.text.at(span.clone()));
        self.need_hook(hook);
        hook
    }
}
