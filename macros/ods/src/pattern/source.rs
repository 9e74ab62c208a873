//! Compiles what a pattern matches.

use opsmith_schema::expr::Expr;
use opsmith_schema::pattern::{Group, MatchedOp, Register, Step};

use super::Compiler;
use super::symbols::{Entity, Slot, split_index};
use crate::Mistake;
use crate::model::{Constraint, Head, Node, Op};
use crate::predicate::{self, Kind, equal};

/// Each `either` can double the time that a match takes.
const MAX_EITHERS: u32 = 12;

pub(super) fn matched_op(op: &Op) -> MatchedOp {
    let (operands, results) = (op.operands.len() as u32, op.results.len() as u32);
    MatchedOp { name: op.name.clone(), operands, results }
}

impl Compiler<'_> {
    /// Matches the arguments of the op in `register`. Returns its results, if the dag names them.
    pub(super) fn match_op(&mut self, node: &Node, op: &Op, register: Register) -> Vec<Entity> {
        self.matched.push(register);
        let width = |arg: &Node| if let Head::Either = arg.head { 2 } else { 1 };
        if !self.has_arity(node, op, node.args.iter().map(width).sum()) {
            self.bind_unknown(node);
            return Vec::new();
        }
        let mut slots = op.arguments.iter().map(|&argument| Slot::of(op, argument));
        for arg in &node.args {
            let slots: Vec<_> = slots.by_ref().take(width(arg)).collect();
            let taken: Vec<_> = slots.iter().map(|&slot| self.take(register, slot)).collect();
            match (&slots[..], &taken[..]) {
                (&[slot], [entity]) => {
                    self.match_argument(arg, entity, Some(slot), &slot.label(op))
                }
                _ => self.match_either(arg, &taken),
            }
        }
        let Some(name) = &node.name else { return Vec::new() };
        let mut parts = self.results_of(op, register);
        if parts.is_empty() {
            parts.push(Entity { register, kind: Kind::Op });
        }
        self.bind_matched(name, parts.clone(), register == 0);
        self.pick(name, parts)
    }

    fn take(&mut self, op: Register, slot: Slot<'_>) -> Entity {
        let is_list = matches!(slot.kind(), Kind::Values);
        let entity = self.fill(slot.kind(), |to| match slot {
            Slot::Operand(index, _) => {
                Step::Operands(Group { op, index: index as u32, is_list, to })
            }
            Slot::Attribute(attr) => Step::Attribute { op, name: attr.name.clone(), to },
        });
        if let Slot::Operand(_, value) = slot {
            self.declare(&entity, &value.constraint);
        }
        entity
    }

    fn match_either(&mut self, node: &Node, taken: &[Entity]) {
        let is_single = |it: &Entity| matches!(it.kind, Kind::Value | Kind::OptionalValue);
        self.eithers += 1;
        let fault = match taken {
            _ if node.args.len() != 2 => "`either` takes two operands".to_owned(),
            _ if self.eithers == MAX_EITHERS + 1 => {
                format!("a pattern may use `either` at most {MAX_EITHERS} times")
            }
            [first, second] if is_single(first) && is_single(second) => {
                // Each may turn out to be the other.
                self.declared
                    .retain(|&known, _| known != first.register && known != second.register);
                self.steps.push(Step::Either { first: first.register, second: second.register });
                for (arg, entity) in node.args.iter().zip(taken) {
                    self.match_argument(arg, entity, None, "an operand of `either`");
                }
                return;
            }
            _ => {
                let other = taken.iter().find(|it| !is_single(it)).unwrap_or(&taken[0]);
                format!("`either` exchanges two single operands, not {}", other.kind.noun())
            }
        };
        self.fail(Mistake::new(node.place, fault));
        self.bind_unknown(node);
    }

    /// Matches `node` against `entity`, which a message calls `label`.
    pub(super) fn match_argument(
        &mut self,
        node: &Node,
        entity: &Entity,
        slot: Option<Slot<'_>>,
        label: &str,
    ) {
        let is_single = matches!(entity.kind, Kind::Value | Kind::OptionalValue);
        let value = entity.register;
        match &node.head {
            Head::Op(op) if node.is_dag && is_single && !op.results.is_empty() => {
                let wanted = Some(matched_op(op));
                let definer = self.fill(Kind::Op, |to| Step::Definer { value, op: wanted, to });
                let picked = self.match_op(node, op, definer.register);
                if let (Some(name), [result]) = (&node.name, &picked[..])
                    && let (Some(_), Kind::Value) = (split_index(name).1, &result.kind)
                {
                    self.check(equal(result.expr(), entity.expr()));
                }
                return;
            }
            Head::Native(call) if node.is_dag && is_single => self.match_native(node, call, value),
            Head::Variadic if node.is_dag && matches!(entity.kind, Kind::Values) => {
                let members = self.members(value, node.args.iter().map(|_| Kind::Value));
                for (arg, member) in node.args.iter().zip(&members) {
                    self.match_argument(arg, member, None, "a member of `variadic`");
                }
            }
            Head::Unset if !node.is_dag => {}
            _ if !node.is_dag && self.constrain(node, entity, slot) => {}
            _ => {
                self.fail(mismatch(node, entity, label));
                return self.bind_unknown(node);
            }
        }
        if let Some(name) = &node.name {
            self.bind_matched(name, vec![entity.clone()], false);
        }
    }

    /// Checks the head of `node` on `entity`, if it is a constraint on things of that kind.
    fn constrain(&mut self, node: &Node, entity: &Entity, slot: Option<Slot<'_>>) -> bool {
        let declared = slot.map(|slot| match slot {
            Slot::Operand(_, value) => value.constraint.base.place,
            Slot::Attribute(attr) => attr.constraint().place,
        });
        // The verifier has checked the declared constraint, but not that an attribute is there.
        let is_optional = entity.kind.is_optional();
        let news = |it: &Constraint| {
            it.predicate.clone().filter(|_| is_optional || declared != Some(it.place))
        };
        let (kind, bound) = (&entity.kind, entity.bound());
        let condition = match &node.head {
            Head::Type(ty) if kind.is_values() => {
                self.check_fit(node.place, entity, &ty.base, "what matches");
                news(&ty.base).map(|pred| self.cpp.type_condition(&pred, bound))
            }
            Head::Attr { constraint, constant: None } if kind.is_attribute() => {
                self.check_fit(node.place, entity, &constraint.base, "what matches");
                let bound = (entity.expr(), Kind::Attribute(None));
                news(&constraint.base).map(|pred| self.cpp.condition(&pred, Some(&bound), &[]))
            }
            Head::Property { property, constant: None } if kind.is_attribute() => {
                let id = predicate::property(self.cpp.model, self.cpp.tables, property);
                let body = self.cpp.tables.constraints[id as usize].predicate.clone();
                Some(predicate::substitute(&body, &entity.expr()))
            }
            Head::PropertyCheck(check) if matches!(kind, Kind::Property(_) | Kind::Any) => {
                news(check).map(|pred| self.cpp.condition(&pred, Some(&bound), &[]))
            }
            Head::Constraint(check) => {
                news(check).map(|pred| self.cpp.condition(&pred, Some(&bound), &[]))
            }
            _ if kind.is_attribute()
                && let Some(constant) = self.constant(node, slot) =>
            {
                Some(equal(entity.expr(), constant))
            }
            _ => return false,
        };
        self.check(condition.unwrap_or(Expr::Bool(true)));
        true
    }

    /// Compiles an entry of the pattern's list of constraints.
    pub(super) fn match_constraint(&mut self, node: &Node) {
        let subject = node.name.as_ref().map(|name| {
            let parts = self.lookup(name);
            self.pack(parts)
        });
        let args: Vec<_> = node.args.iter().map(|arg| self.named(arg, "a constraint")).collect();
        let all: Vec<_> = subject.iter().chain(&args).collect();
        match (&node.head, &all[..]) {
            (Head::Constraint(check) | Head::PropertyCheck(check), _) => {
                let Some(pred) = &check.predicate else { return };
                let subject = subject.as_ref().map(Entity::bound);
                let args: Vec<_> = args.iter().map(Entity::bound).collect();
                let condition = self.named_after(check.record.as_deref(), |this| {
                    this.cpp.condition(pred, subject.as_ref(), &args)
                });
                self.check(condition);
            }
            (Head::Type(_) | Head::Attr { .. } | Head::Property { .. } | Head::Case { .. }, _) => {
                let message = match all[..] {
                    [entity] if self.constrain(node, entity, None) => return,
                    [entity] => {
                        format!("{} cannot apply to {}", node.description, entity.kind.noun())
                    }
                    _ => format!("{} applies to one name, not to {}", node.description, all.len()),
                };
                self.fail(Mistake::new(node.place, message));
            }
            _ => {
                let message = format!("expected a constraint, found {}", node.description);
                self.fail(Mistake::new(node.place, message));
            }
        }
    }
}

fn mismatch(node: &Node, entity: &Entity, label: &str) -> Mistake {
    let (found, noun) = (&node.description, entity.kind.noun());
    let mistake =
        Mistake::new(node.place, format!("{label} is {noun}, which {found} cannot match"));
    match (&node.head, &entity.kind) {
        (Head::Op(op), _) if op.results.is_empty() => mistake.help("that op has no results"),
        (Head::Op(_) | Head::Native(_), Kind::Values) => {
            mistake.help("match its members with `(variadic ...)`")
        }
        (Head::Op(_) | Head::Native(_), Kind::Value) => mistake.help("put it in parentheses"),
        (Head::ReplaceWithValue | Head::ReturnType | Head::Location, _) => {
            mistake.help("this directive belongs in a result")
        }
        _ => mistake,
    }
}
