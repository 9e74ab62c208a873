//! Trees of `Pred` records.
//!
//! `SubstLeaves` and `Concat` are defined on text. Where it means the same, a subtree is instead
//! compiled once, as a function of `$_self`, and applied.

use std::rc::Rc;

use opsmith_schema::HookKind;
use opsmith_schema::expr::Expr;

use super::{Failure, Lowered, Lowerer};
use crate::cpp;
use crate::model::{Pred, PredKind, Text};
use crate::predicate::build;
use crate::predicate::syntax::unbalanced_bracket;
use crate::predicate::ty::{PendingCall, Ty, Typed};

/// Stands for the child of a `Concat`.
pub(super) const HOLE: &str = "$_child";
const SELF: &str = "$_self";

/// Replacements that are still to be made in the text, outermost first.
type Edits = Vec<(String, String)>;

pub(super) struct Hole(Rc<Pred>, Edits);

impl Lowerer<'_> {
    /// Whether `subject` meets the predicate.
    pub(in crate::predicate) fn predicate_of(
        &mut self,
        pred: &Pred,
        subject: Typed,
    ) -> Lowered<Expr> {
        let (hidden, outer) = (self.scope.hidden, self.scope.names.len());
        self.scope.hidden = outer;
        self.define(SELF, subject.ty.clone().of(Expr::Subject));
        let body = self.predicate(pred, &Edits::new());
        self.scope.names.truncate(outer);
        self.scope.hidden = hidden;
        if subject.expr == Expr::Subject {
            return body;
        }
        let applied = self
            .once(subject, |_, subject| Ok(Ty::Bool.of(build::substitute(&body?, &subject.expr))));
        Ok(applied?.expr)
    }

    /// Whether the predicate holds of the values that `names` stand for.
    pub(in crate::predicate) fn predicate_among(
        &mut self,
        pred: &Pred,
        names: Vec<(String, Typed)>,
    ) -> Lowered<Expr> {
        self.scope.names = names;
        self.predicate(pred, &Edits::new())
    }

    fn predicate(&mut self, pred: &Pred, edits: &Edits) -> Lowered<Expr> {
        let key = match &self.scope.names[self.scope.hidden..] {
            [(name, subject)] if edits.is_empty() && name == SELF => {
                Some((pred.place.key(), cache_name(&subject.ty)))
            }
            _ => None,
        };
        if let Some(known) = key.as_ref().and_then(|key| self.tables.predicates.predicates.get(key))
        {
            let known = known.clone();
            self.spend(build::size(&known))?;
            return Ok(known);
        }
        let outer_use = std::mem::take(&mut self.uses_op);
        let result = self.deeper(|this| this.combine(pred, edits));
        if let (Some(key), Ok(expr), false) = (key, &result, self.uses_op) {
            self.tables.predicates.predicates.insert(key, expr.clone());
        }
        self.uses_op |= outer_use;
        result
    }

    fn combine(&mut self, pred: &Pred, edits: &Edits) -> Lowered<Expr> {
        let mut each = |children: &[Rc<Pred>]| {
            children.iter().map(|child| self.predicate(child, edits)).collect::<Lowered<Vec<_>>>()
        };
        match &pred.kind {
            PredKind::And(children) => each(children).map(build::all),
            PredKind::Or(children) => each(children).map(build::any),
            PredKind::Not(child) => self.predicate(child, edits).map(build::not),
            PredKind::Cpp(text) => self.leaf(text, edits),
            PredKind::Rust(path) => self.rust_leaf(path, edits),
            PredKind::Subst { pattern, replacement, child } => {
                self.substituted(pred, pattern, replacement, child, edits)
            }
            PredKind::Concat { prefix, child, suffix } => {
                self.holes.push(Hole(child.clone(), edits.clone()));
                let result = self.edited(&format!("{prefix}({HOLE}){suffix}"), edits);
                self.holes.pop();
                match result.and_then(|value| self.truth(value)) {
                    Err(Failure::Untranslatable) => {
                        let text = self.flatten(pred)?;
                        self.leaf(&Text { value: text, place: pred.place }, edits)
                    }
                    result => {
                        let text =
                            Text { value: prefix.clone(), place: pred.place.field("prefix") };
                        result.map_err(|failure| failure.locate(&text))
                    }
                }
            }
        }
    }

    pub(super) fn fill_hole(&mut self) -> Lowered {
        let Hole(child, edits) = self.holes.last().ok_or(Failure::Untranslatable)?;
        let (child, edits) = (child.clone(), edits.clone());
        Ok(Ty::Bool.of(self.predicate(&child, &edits)?))
    }

    fn substituted(
        &mut self,
        pred: &Pred,
        pattern: &str,
        replacement: &str,
        child: &Pred,
        edits: &Edits,
    ) -> Lowered<Expr> {
        if pattern == SELF && edits.is_empty() {
            let applied = self.text(replacement).and_then(|subject| match subject.ty {
                Ty::Pending(_) => self.predicate_of_unknown(child, &subject),
                _ => self.predicate_of(child, subject),
            });
            match applied {
                Err(Failure::Untranslatable | Failure::Hidden) => {}
                result => {
                    let text = Text {
                        value: replacement.to_owned(),
                        place: pred.place.field("replacement"),
                    };
                    return result.map_err(|failure| failure.locate(&text));
                }
            }
        }
        let mut edits = edits.clone();
        edits.push((pattern.to_owned(), replacement.to_owned()));
        self.predicate(child, &edits)
    }

    /// The predicate on the result of a hook, if it is a predicate on only types or only attributes.
    fn predicate_of_unknown(&mut self, pred: &Pred, subject: &Typed) -> Lowered<Expr> {
        let mut fitting = Vec::new();
        for class in ["Type", "Attribute"].map(Ty::class) {
            let subject = Typed { expr: self.convert(subject.clone(), &class)?, ty: class };
            fitting.extend(self.predicate_of(pred, subject).ok());
        }
        fitting.pop().filter(|_| fitting.is_empty()).ok_or(Failure::Untranslatable)
    }

    fn edit(&mut self, text: &str, edits: &[(String, String)]) -> Lowered<String> {
        let mut text = text.to_owned();
        for (pattern, replacement) in edits.iter().rev().filter(|edit| !edit.0.is_empty()) {
            self.spend((text.len() + text.matches(pattern).count() * replacement.len()) / 4)?;
            text = text.replace(pattern, replacement);
        }
        Ok(text)
    }

    fn edited(&mut self, text: &str, edits: &Edits) -> Lowered {
        let text = self.edit(text, edits)?;
        self.text(&text)
    }

    /// The predicate as one C++ expression.
    fn flatten(&mut self, pred: &Pred) -> Lowered<String> {
        self.deeper(|this| {
            let mut join = |children: &[Rc<Pred>], operator, empty: &str| {
                let parts = children
                    .iter()
                    .map(|child| this.flatten(child))
                    .collect::<Lowered<Vec<_>>>()?;
                Ok(if parts.is_empty() {
                    empty.to_owned()
                } else {
                    format!("({})", parts.join(operator))
                })
            };
            match &pred.kind {
                PredKind::And(children) => join(children, " && ", "true"),
                PredKind::Or(children) => join(children, " || ", "false"),
                PredKind::Not(child) => Ok(format!("!{}", this.flatten(child)?)),
                PredKind::Cpp(text) => this.spend(text.len() / 4).map(|()| format!("({text})")),
                PredKind::Rust(path) => Ok(format!("{path}({SELF})")),
                PredKind::Subst { pattern, replacement, child } => {
                    let text = this.flatten(child)?;
                    this.edit(&text, &[(pattern.clone(), replacement.clone())])
                }
                PredKind::Concat { prefix, child, suffix } => {
                    Ok(format!("{prefix}{}{suffix}", this.flatten(child)?))
                }
            }
        })
    }

    fn leaf(&mut self, text: &Text, edits: &Edits) -> Lowered<Expr> {
        // `mlir-tblgen` checks nothing for an empty expression.
        if text.trim_ascii().is_empty() {
            return Ok(Expr::Bool(true));
        }
        // Only a hook for the whole `Concat` could see the variables of its lambda.
        let sees_variables =
            !self.holes.is_empty() && self.scope.names.len() > self.scope.hidden + 1;
        match self.edited(text, edits).and_then(|value| self.truth(value)) {
            Err(Failure::Untranslatable) if !sees_variables => {
                let text = self.edit(text, edits)?;
                // `CPred` puts its text in parentheses.
                let inner = text.trim().strip_prefix('(').and_then(|text| text.strip_suffix(')'));
                self.untranslated(
                    inner.filter(|inner| unbalanced_bracket(inner).is_none()).unwrap_or(&text),
                    &Ty::Bool,
                )
            }
            result => result.map_err(|failure| failure.locate(text)),
        }
    }

    /// The hook that stands for `text`. It takes the placeholders in scope, and the op if the text may need it.
    pub(in crate::predicate) fn untranslated(&mut self, text: &str, result: &Ty) -> Lowered<Expr> {
        let subject = self.variable(SELF)?;
        let is_of_op = matches!(subject, Some(Typed { ty: Ty::ThisOp, .. }));
        let mut placeholders = text.split('$').skip(1);
        let names_op = placeholders.any(|rest| !rest.starts_with('_') || rest.starts_with("_op"));
        let visible =
            self.scope.names[self.scope.hidden..].iter().filter(|(name, _)| name.starts_with('$'));
        let mut args: Vec<_> = visible.map(|(_, value)| value.clone()).collect();
        if !is_of_op && self.op.is_some() && (names_op || self.scope.this.is_some()) {
            self.uses_op = true;
            args.push(Ty::ThisOp.of(Expr::Op));
        }
        let detail = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let owner = cpp::unqualified(self.tables.owner.rsplit('.').next().unwrap_or_default());
        let stem = if matches!(result, Ty::Bool) { "check" } else { "compute" };
        let call = PendingCall { detail, name: format!("{stem}_{owner}"), args, stand_in: None };
        Ok(self.hook(HookKind::Predicate, &call, result, None))
    }

    fn rust_leaf(&mut self, path: &Text, edits: &Edits) -> Lowered<Expr> {
        let subject = self.edited(SELF, edits)?;
        self.rust_call(path, vec![subject])
    }

    /// Whether the Rust function at `path` holds of `args`.
    pub(in crate::predicate) fn rust_call(
        &mut self,
        path: &Text,
        args: Vec<Typed>,
    ) -> Lowered<Expr> {
        let path_text = path.trim();
        if !path_text
            .trim_start_matches("::")
            .split("::")
            .all(|segment| cpp::is_identifier(segment.trim_start_matches("r#")))
        {
            let failure =
                Failure::wrong("", format!("`{path_text}` is not the path of a Rust function"));
            return Err(failure.locate(path));
        }
        // The function sees a `Type` or an `Attribute`, whatever the class.
        let name = cpp::unqualified(path_text).to_owned();
        let call = PendingCall { detail: path_text.to_owned(), name, args, stand_in: None };
        Ok(self.hook(HookKind::Function, &call, &Ty::Bool, Some(path_text.to_owned())))
    }
}

/// Tells apart any two types for which a predicate could compile differently.
fn cache_name(ty: &Ty) -> String {
    match ty {
        Ty::Builtin(class) => class.name.to_owned(),
        Ty::Def(def) => def.cpp_type.clone(),
        Ty::Interface(interface) => interface.name.clone(),
        Ty::Undeclared(name, _) => name.to_string(),
        Ty::List(item) => format!("[{}]", cache_name(item)),
        Ty::Optional(item) => format!("?{}", cache_name(item)),
        Ty::ThisOp => "this".to_owned(),
        Ty::Int { width, signed } => format!("{width}{signed}"),
        _ => ty.to_string(),
    }
}
