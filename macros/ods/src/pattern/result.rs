//! Compiles what a pattern builds.

use opsmith_schema::expr::{Expr, Function, Sort};
use opsmith_schema::pattern::{NewLocation, NewOp, Register, Step};

use super::Compiler;
use super::symbols::{Entity, Slot, split_index};
use crate::Mistake;
use crate::model::{Attribute, AttributeKind, Head, NativeCall, Node, Op, Pattern, Text};
use crate::predicate::{self, Kind};
use crate::words::count;

/// The arguments of a dag, with the directives at its end set apart.
pub(super) struct Arguments<'n> {
    pub plain: &'n [Node],
    pub location: Option<&'n Node>,
    pub return_type: Option<&'n Node>,
}

impl<'n> Arguments<'n> {
    pub fn of(node: &'n Node) -> Self {
        let mut found = Self { plain: &node.args, location: None, return_type: None };
        while let [rest @ .., last] = found.plain {
            match last.head {
                Head::Location if found.location.is_none() => found.location = Some(last),
                Head::ReturnType if found.return_type.is_none() => found.return_type = Some(last),
                _ => break,
            }
            found.plain = rest;
        }
        found
    }
}

fn is_picked(node: &Node) -> bool {
    node.name.as_ref().is_some_and(|name| split_index(name).1.is_some())
}

/// How many declared values an entry of the list of results gives.
fn value_count(node: &Node) -> usize {
    match &node.head {
        Head::Op(op) if !is_picked(node) => op.results.len(),
        Head::Native(call) if !is_picked(node) => call.returns,
        _ => 1,
    }
}

impl Compiler<'_> {
    /// Builds the results, of which the last values replace those of `root`, and what follows them.
    pub(super) fn build_all(&mut self, pattern: &Pattern, root: &Op) -> Vec<Register> {
        self.root_results = self.results_of(root, 0);
        let (wanted, name) = (root.results.len(), &root.header.record);
        let (mut first, mut given) = (pattern.results.len(), 0);
        while given < wanted && first > 0 {
            first -= 1;
            given += value_count(&pattern.results[first]);
        }
        if given != wanted {
            let place = pattern.results.get(first).map_or(pattern.source.place, |node| node.place);
            let (results, values) = (count(wanted, "result"), count(given, "value"));
            let message =
                format!("`{name}` has {results}, but the pattern replaces it with {values}");
            let mistake = Mistake::new(place, message);
            let help = "an op replaces with all of its results, or with one that `:$name__N` picks";
            self.fail(if given > wanted { mistake.help(help) } else { mistake });
        }

        let mut replacements = Vec::new();
        for (position, node) in pattern.results.iter().enumerate() {
            if position < first {
                self.build_entry(node, None);
                continue;
            }
            let rest = self.root_results.get(replacements.len()..).unwrap_or_default();
            let replaced = rest[..value_count(node).min(rest.len())].to_vec();
            for value in self.build_entry(node, Some(&replaced)) {
                if !value.kind.is_values() {
                    let message = format!("{} cannot replace a result", value.kind.noun());
                    self.fail(Mistake::new(node.args.first().unwrap_or(node).place, message));
                }
                replacements.push(value.register);
            }
        }
        for node in &pattern.supplemental {
            self.build_entry(node, None);
        }
        replacements
    }

    /// Builds an entry of a list of results. It is auxiliary unless it replaces something.
    fn build_entry(&mut self, node: &Node, replaced: Option<&[Entity]>) -> Vec<Entity> {
        match (&node.head, &node.args[..]) {
            (Head::Op(op), _) => self.build_op(node, op, replaced.filter(|_| !is_picked(node))),
            (Head::Native(call), _) => {
                let kind = match replaced {
                    Some([result]) => &result.kind,
                    _ => &Kind::Any,
                };
                self.build_native(node, call, kind)
            }
            (Head::ReplaceWithValue, [Node { name: Some(name), is_dag: false, .. }]) => {
                let parts = self.lookup_lasting(name);
                vec![self.pack(parts)]
            }
            (Head::ReplaceWithValue, _) => {
                vec![self.fail(Mistake::new(node.place, "`replaceWithValue` takes one `$name`"))]
            }
            _ => {
                let message = format!(
                    "a result is an op, a `NativeCodeCall` or `replaceWithValue`, not {}",
                    node.description
                );
                vec![self.fail(Mistake::new(node.place, message))]
            }
        }
    }

    /// Returns the results, or the one that the dag's name picks.
    fn build_op(&mut self, node: &Node, op: &Op, replaced: Option<&[Entity]>) -> Vec<Entity> {
        let args = Arguments::of(node);
        if !op.successors.is_empty() {
            let message =
                format!("`{}` has successors, which a pattern cannot give", op.header.record);
            self.fail(Mistake::new(node.place, message).help("build it in a `NativeCodeCall`"));
        }
        let (mut operands, mut attributes, mut given) = (Vec::new(), Vec::new(), Vec::new());
        if self.has_arity(node, op, args.plain.len()) {
            for (arg, &argument) in args.plain.iter().zip(&op.arguments) {
                let slot = Slot::of(op, argument);
                let entity = self.build_argument(arg, &slot.kind(), Some(slot));
                let label = slot.label(op);
                self.expect_kind(arg, &entity, &slot.kind(), &label);
                self.check_argument(arg, &entity, slot, &label);
                match slot {
                    Slot::Operand(..) => operands.push(entity.register),
                    Slot::Attribute(attr) => attributes.push((attr.name.clone(), entity.register)),
                }
                given.push(Entity { kind: slot.kind(), ..entity });
            }
        }
        let types = match args.return_type {
            Some(directive) => Some(self.return_types(directive, op)),
            None => self.implicit_types(node, op, replaced, &given),
        };
        let (name, location) = (op.name.clone(), self.location(args.location));
        let regions = op.regions.iter().filter(|region| !region.is_variadic).count() as u32;
        let built = self.fill(Kind::Op, |to| {
            Step::Create(NewOp { name, operands, attributes, types, regions, location, to })
        });
        let results = self.results_of(op, built.register);
        let Some(name) = &node.name else { return results };
        self.bind_built(name, if results.is_empty() { vec![built] } else { results.clone() });
        self.pick(name, results)
    }

    fn expect_kind(&mut self, node: &Node, entity: &Entity, wanted: &Kind, label: &str) {
        let fits = match wanted {
            Kind::Values => entity.kind.is_values(),
            Kind::Value | Kind::OptionalValue => {
                entity.kind.is_values() && !matches!(entity.kind, Kind::Values)
            }
            _ => entity.kind.is_attribute(),
        };
        if fits {
            return;
        }
        let found = match (&node.head, &node.name) {
            (Head::Unset, Some(name)) => format!("`${name}`"),
            _ => "this".to_owned(),
        };
        let message =
            format!("{label} takes {}, but {found} is {}", wanted.noun(), entity.kind.noun());
        self.fail(Mistake::new(node.place, message));
    }

    /// Builds an argument of an op or of a call. `wanted` only guides a `NativeCodeCall`.
    pub(super) fn build_argument(
        &mut self,
        node: &Node,
        wanted: &Kind,
        slot: Option<Slot<'_>>,
    ) -> Entity {
        let parts = match (&node.head, &node.name) {
            (Head::Op(op), _) if node.is_dag => {
                if op.results.is_empty() {
                    let message = format!("`{}` has no result to pass on", op.header.record);
                    return self.fail(Mistake::new(node.place, message));
                }
                self.build_op(node, op, None)
            }
            (Head::Native(call), _) if call.returns == 0 => {
                let message = format!("{} gives no value to pass on", node.description);
                return self.fail(Mistake::new(node.place, message));
            }
            (Head::Native(call), _) => self.build_native(node, call, wanted),
            (Head::Variadic, _) if node.is_dag => {
                let members = node.args.iter().map(|arg| {
                    let member = self.build_argument(arg, &Kind::Value, slot);
                    self.expect_kind(arg, &member, &Kind::Values, "`variadic`");
                    member.expr()
                });
                let list = Expr::List(members.collect());
                vec![self.compute(list, Kind::Values)]
            }
            _ if !node.is_dag
                && let Some(constant) = self.constant(node, slot) =>
            {
                vec![self.compute(constant, Kind::Attribute(None))]
            }
            (
                Head::Unset | Head::Type(_) | Head::Attr { .. } | Head::Property { .. },
                Some(name),
            ) if !node.is_dag => {
                if slot.is_some() {
                    self.lookup_lasting(name)
                } else {
                    self.lookup(name)
                }
            }
            (head, _) => {
                let message = format!("a result cannot be built with {}", node.description);
                let help = match head {
                    Head::Location | Head::ReturnType => "it comes once, after the op's arguments",
                    Head::Either => "`either` belongs in the source",
                    _ => {
                        "write a `$name`, a `ConstantAttr`, or a dag of an op or a `NativeCodeCall`"
                    }
                };
                return self.fail(Mistake::new(node.place, message).help(help));
            }
        };
        self.pack(parts)
    }

    /// The attribute that the head of `node` is, if it is a constant. `slot` is where it stands.
    pub(super) fn constant(&mut self, node: &Node, slot: Option<Slot<'_>>) -> Option<Expr> {
        let call = |function, args| Expr::Call { function, args };
        let constant = match &node.head {
            Head::Attr { constant: Some((attr, value)), .. } => {
                self.cpp.constant_attribute(attr, value)
            }
            Head::Property { property, constant: Some(value) } => {
                self.cpp.constant_property(property, value)
            }
            Head::String(text) => call(Function::StringAttr, vec![Expr::String(text.clone())]),
            &Head::Case { value, width } => match slot {
                Some(Slot::Attribute(Attribute { kind: AttributeKind::Attr(attr), .. }))
                    if attr.enum_info.is_some() =>
                {
                    let value = Text { value: value.to_string(), place: node.place };
                    self.cpp.constant_attribute(attr.innermost(), &value)
                }
                _ => {
                    let args = vec![predicate::integer_type(width), Expr::Int(value.into())];
                    call(Function::IntegerAttr, args)
                }
            },
            _ => return None,
        };
        if let Some(Slot::Attribute(target)) = slot
            && let Some(attr) = target.as_attr()
            && self.cpp.breaks(attr, &constant)
        {
            let (name, summary) = (&target.name, &attr.base.summary);
            let message = format!("this breaks the constraint on `${name}`: {summary}");
            self.fail(Mistake::new(node.place, message));
        }
        Some(constant)
    }

    fn return_types(&mut self, directive: &Node, op: &Op) -> Vec<Register> {
        let is_fixed = op.results.iter().all(|result| !result.arity.is_variable());
        let mut is_counted = true;
        let types = directive.args.iter().map(|arg| {
            let entity = match &arg.head {
                Head::String(text) => {
                    let text = Text { value: text.clone(), place: arg.place };
                    let call = NativeCall { record: None, text, returns: 1 };
                    self.build_native(arg, &call, &Kind::Types).remove(0)
                }
                Head::Native(_) => self.build_argument(arg, &Kind::Types, None),
                _ => self.named(arg, "`returnType`"),
            };
            is_counted &= matches!(entity.kind, Kind::Value);
            if !entity.kind.is_values() && !matches!(entity.kind, Kind::Type | Kind::Types) {
                let message =
                    format!("`returnType` cannot take the type of {}", entity.kind.noun());
                self.fail(Mistake::new(arg.place, message));
            }
            entity.register
        });
        let types: Vec<_> = types.collect();
        let wanted = op.results.len();
        if is_fixed && (types.len() > wanted || is_counted && types.len() < wanted) {
            let (name, given) = (&op.header.record, count(types.len(), "type"));
            let message =
                format!("`{name}` has {}, but this gives {given}", count(wanted, "result"));
            self.fail(Mistake::new(directive.place, message));
        }
        types
    }

    /// The result types of an op that has no `returnType`. `None` if it infers them.
    fn implicit_types(
        &mut self,
        node: &Node,
        op: &Op,
        replaced: Option<&[Entity]>,
        args: &[Entity],
    ) -> Option<Vec<Register>> {
        let infers = op.inference.is_complete() || op.inference.by_hook;
        let follows_arguments =
            op.has_trait("SameOperandsAndResultType") || op.has_trait("FirstAttrDerivedResultType");
        match replaced {
            _ if op.results.is_empty() => Some(Vec::new()),
            Some(replaced) if !(infers && follows_arguments) => {
                for (old, new) in replaced.iter().zip(&op.results) {
                    let label = format!("the result of `{}` that takes its type", op.header.record);
                    self.check_fit(node.place, old, &new.constraint.base, &label);
                }
                Some(replaced.iter().map(|result| result.register).collect())
            }
            _ if infers => None,
            // In C++, one of the op's own builders would know them.
            _ if !op.builders.is_empty() => {
                let name = format!("{}_result_types", op.class_name);
                let text = format!("{}::build", op.class_name);
                let args: Vec<_> = args.iter().map(Entity::bound).collect();
                let types = Sort::Optional(Box::new(Sort::List(Box::new(Sort::Type))));
                let (hook, args) = self.cpp.hook(&name, (&text, node.place), &args, types);
                let types = self.compute(Expr::Hook { hook, args }, Kind::Types);
                self.check(types.expr());
                Some(vec![types.register])
            }
            _ => {
                let message = format!("the result types of `{}` are not known", op.header.record);
                let help =
                    "end its dag with `(returnType ...)`, or give it a trait that infers them";
                self.fail(Mistake::new(node.place, message).help(help));
                None
            }
        }
    }

    /// The location that a directive gives, or else that of all matched ops.
    pub(super) fn location(&mut self, directive: Option<&Node>) -> NewLocation {
        let Some(directive) = directive else {
            return NewLocation { parts: self.matched.clone(), name: None };
        };
        let mut location = NewLocation { parts: Vec::new(), name: None };
        if directive.args.is_empty() {
            self.fail(Mistake::new(directive.place, "`location` takes a string or `$name`s"));
        }
        for arg in &directive.args {
            if let Head::String(name) = &arg.head {
                if location.name.replace(name.clone()).is_some() {
                    self.fail(Mistake::new(arg.place, "`location` takes at most one string"));
                }
                continue;
            }
            let entity = self.named(arg, "`location`");
            if !entity.kind.is_values() && !matches!(entity.kind, Kind::Op) {
                self.fail(Mistake::new(
                    arg.place,
                    format!("{} has no location", entity.kind.noun()),
                ));
            }
            location.parts.push(entity.register);
        }
        location
    }
}
