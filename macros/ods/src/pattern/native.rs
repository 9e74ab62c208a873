//! Compiles `NativeCodeCall`s.
//!
//! One that gives an attribute or a type is an expression like any other. One that gives values or
//! nothing may change the IR, so unless it translates in full it is one hook with the rewriter.

use std::mem;

use opsmith_schema::expr::{Expr, Sort};
use opsmith_schema::pattern::{Register, Step};

use super::Compiler;
use super::result::Arguments;
use super::symbols::Entity;
use crate::model::{Head, NativeCall, Node, Text};
use crate::predicate::{Kind, equal};
use crate::words::count;
use crate::{Mistake, cpp};

impl Compiler<'_> {
    /// Runs `compile` so that the hooks that it asks for are named after `record`, if there is one.
    pub(super) fn named_after<T>(
        &mut self,
        record: Option<&str>,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Some(record) = record else { return compile(self) };
        let outer = mem::replace(&mut self.cpp.tables.owner, record.to_owned());
        let compiled = compile(self);
        self.cpp.tables.owner = outer;
        compiled
    }

    /// Matches the op that defines `value` by a call, whose arguments are what the call finds.
    pub(super) fn match_native(&mut self, node: &Node, call: &NativeCall, value: Register) {
        let is_attribute = |arg: &Node| {
            matches!(arg.head, Head::Attr { .. } | Head::Case { .. } | Head::Property { .. })
        };
        let kind = |arg| if is_attribute(arg) { Kind::Attribute(None) } else { Kind::Value };
        let text = self.text_of(node, call, node.args.len());
        let found = if node.args.len() == 1 && matches_constant(&text) {
            vec![self.fill(Kind::Attribute(None), |to| Step::Constant { value, to })]
        } else {
            let op = self.fill(Kind::Op, |to| Step::Definer { value, op: None, to }).bound();
            let test = self.cpp.translated(&text, Some(&op), &[], &Kind::Any);
            if let Some((test, _)) = test.filter(|_| node.args.is_empty()) {
                return self.check(test);
            }
            let item = match node.args.iter().filter(|arg| is_attribute(arg)).count() {
                0 => Sort::Value,
                all if all == node.args.len() => Sort::Attribute,
                _ => Sort::Any,
            };
            let result = match node.args.len() {
                0 => Sort::Bool,
                1 => optional(item),
                _ => optional(Sort::List(Box::new(item))),
            };
            let (hook, args) =
                self.cpp.hook(&self.hook_name(call), (&text, text.place), &[op], result);
            let found = self.compute(Expr::Hook { hook, args }, Kind::Any);
            self.check(found.expr());
            match &node.args[..] {
                [] => Vec::new(),
                [arg] => vec![Entity { kind: kind(arg), ..found }],
                args => self.members(found.register, args.iter().map(kind)),
            }
        };
        for (arg, entity) in node.args.iter().zip(&found) {
            self.match_argument(arg, entity, None, "what the call finds");
        }
    }

    /// Builds by a call that should give something of the kind `wanted`. A call that is no dag
    /// takes what its name stands for as `$_self`.
    pub(super) fn build_native(
        &mut self,
        node: &Node,
        call: &NativeCall,
        wanted: &Kind,
    ) -> Vec<Entity> {
        let given = Arguments::of(node);
        if let Some(directive) = given.return_type {
            self.fail(Mistake::new(directive.place, "only an op takes `returnType`"));
        }
        let has_subject = !node.is_dag && node.name.is_some();
        let subject = has_subject.then(|| self.named(node, "a call").bound());
        let argument = |arg| self.build_argument(arg, &Kind::Any, None).bound();
        let args: Vec<_> = given.plain.iter().map(argument).collect();
        let (text, subject) = (self.text_of(node, call, args.len()), subject.as_ref());

        let kind = if call.returns > 1 { &Kind::Values } else { wanted };
        let value = match kind {
            Kind::Attribute(_) | Kind::Property(_) | Kind::Types => {
                let value = self.named_after(call.record.as_deref(), |this| {
                    this.cpp.value(&text, subject, &args, kind)
                });
                self.compute(value, kind.clone())
            }
            _ if call.returns > 0
                && let Some((value, kind)) = self.cpp.translated(&text, subject, &args, kind) =>
            {
                self.compute(value, kind)
            }
            _ => {
                let result = match kind {
                    _ if call.returns == 0 => Sort::Bool,
                    Kind::Values => optional(Sort::List(Box::new(Sort::Value))),
                    Kind::Any => optional(Sort::Any),
                    _ => optional(Sort::Value),
                };
                let args: Vec<_> = subject.cloned().into_iter().chain(args).collect();
                let (hook, args) =
                    self.cpp.hook(&self.hook_name(call), (&text, text.place), &args, result);
                let location = self.location(given.location);
                self.fill(kind.clone(), |to| Step::Call { hook, args, location, to })
            }
        };
        match kind {
            _ if call.returns == 0 => self.check(value.expr()),
            Kind::Attribute(Some(attr)) if attr.may_be_omitted() => {}
            Kind::OptionalValue | Kind::Property(_) => {}
            _ => self.check(Expr::Not(Box::new(equal(value.expr(), Expr::Null)))),
        }
        let parts = match call.returns {
            0 => Vec::new(),
            1 => vec![value],
            returns => self.members(value.register, vec![Kind::Value; returns]),
        };
        let Some(name) = node.name.as_ref().filter(|_| node.is_dag) else { return parts };
        if parts.is_empty() {
            let message = format!("{} gives no value to name", node.description);
            self.fail(Mistake::new(name.place, message));
            self.bind_unknown(node);
            return parts;
        }
        self.bind_built(name, parts.clone());
        self.pick(name, parts)
    }

    /// The text of a call that has `given` arguments, with each `$N...` written out.
    fn text_of(&mut self, node: &Node, call: &NativeCall, given: usize) -> Text {
        let mut pieces = call.text.split('$');
        let mut value = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            let index = piece[..piece.len() - rest.len()].parse::<usize>();
            match (index, rest.strip_prefix("...")) {
                (Ok(first), Some(rest)) => {
                    let range = (first..given).map(|index| format!("${index}"));
                    value += &(range.collect::<Vec<_>>().join(", ") + rest);
                }
                (Ok(index), None) if index >= given => {
                    let message = format!(
                        "{} uses `${index}`, but the pattern gives it {}",
                        node.description,
                        count(given, "argument")
                    );
                    self.fail(Mistake::new(node.place, message));
                    return Text { value: "{}".to_owned(), place: node.place };
                }
                _ => value += &format!("${piece}"),
            }
        }
        // Places in the text hold only while it is as it was written.
        let place = if value == call.text.value { call.text.place } else { node.place };
        Text { value, place }
    }

    /// The record's name, or else that of the last call outside any parentheses.
    fn hook_name(&self, call: &NativeCall) -> String {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let (mut depth, mut last_call) = (0_usize, 0);
        for (at, bracket) in call.text.match_indices(['(', ')']) {
            if depth == 0 {
                last_call = at;
            }
            depth = if bracket == "(" { depth + 1 } else { depth.saturating_sub(1) };
        }
        let callee = call.text[..last_call].trim_end_matches([' ', '>']);
        let callee = &callee[callee.trim_end_matches(is_word).len()..];
        let name = call.record.as_deref().unwrap_or(callee);
        if cpp::is_identifier(name) {
            name.to_owned()
        } else {
            format!("call_{}", self.cpp.tables.owner)
        }
    }
}

fn optional(sort: Sort) -> Sort {
    Sort::Optional(Box::new(sort))
}

/// Whether `text` is a call of MLIR's matcher of constants on the op, which binds `$0`.
fn matches_constant(text: &str) -> bool {
    let separates = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | '$' | '!');
    let is_padding = |word: &&str| matches!(*word, "" | "mlir" | "success" | "getResult" | "0");
    let words = text.split(separates).filter(|word| !is_padding(word));
    words.eq(["matchPattern", "$_self", "m_Constant", "$0"])
}
