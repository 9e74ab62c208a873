//! Walks an expression.

use std::ops::Range;

use opsmith_schema::expr::{Expr, Function, Gather, LocalId, Operator, Part};
use opsmith_schema::{Arity, GroupDesc, GroupSizes, OpDesc};
use smallvec::SmallVec;

use super::Datum;
use super::fault::{Fault, Outcome};
use crate::attributes::{DenseElementsAttr, DenseI32ArrayAttr};
use crate::registry::DialectPart;
use crate::{Attribute, Context, Ir, Op, Type};

/// The op that an expression is about.
#[derive(Clone, Copy)]
enum Owner<'a> {
    None,
    Built {
        op: Op,
        desc: &'a OpDesc,
    },
    /// What is known of an op whose result types are being inferred.
    Unbuilt {
        desc: &'a OpDesc,
        operand_types: &'a [Type],
        slots: &'a [Option<Attribute>],
    },
}

/// What the expressions of one dialect are evaluated against.
pub(crate) struct Evaluator<'a> {
    pub ctx: &'a Context,
    pub part: &'a DialectPart,
    pub(super) ir: Option<&'a Ir>,
    owner: Owner<'a>,
    /// `$_self`.
    pub subject: Datum,
    /// `$0`, `$1` and so on.
    pub arguments: &'a [Datum],
    locals: Vec<(LocalId, Datum)>,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn new(ctx: &'a Context, part: &'a DialectPart) -> Self {
        let (subject, locals) = (Datum::Null, Vec::new());
        Self { ctx, part, ir: None, owner: Owner::None, subject, arguments: &[], locals }
    }

    /// One that can also look at values, ops, regions and blocks.
    #[inline]
    pub fn in_ir(ir: &'a Ir, part: &'a DialectPart) -> Self {
        Self { ir: Some(ir), ..Self::new(ir, part) }
    }

    /// One for the constraints of `op`, whose counts and segment sizes are right.
    #[inline]
    pub fn for_op(ir: &'a Ir, part: &'a DialectPart, op: Op, desc: &'a OpDesc) -> Self {
        Self { owner: Owner::Built { op, desc }, subject: Datum::Op(op), ..Self::in_ir(ir, part) }
    }

    pub(super) fn for_unbuilt(
        ctx: &'a Context,
        part: &'a DialectPart,
        desc: &'a OpDesc,
        operand_types: &'a [Type],
        slots: &'a [Option<Attribute>],
    ) -> Self {
        Self { owner: Owner::Unbuilt { desc, operand_types, slots }, ..Self::new(ctx, part) }
    }

    /// Whether a condition holds.
    pub fn truth(&mut self, expr: &Expr) -> Outcome<bool> {
        match expr {
            Expr::Bool(value) => Ok(*value),
            Expr::Not(inner) => Ok(!self.truth(inner)?),
            Expr::All(terms) => decide(terms, false, |term| self.truth(term)),
            Expr::Any(terms) => decide(terms, true, |term| self.truth(term)),
            Expr::Binary { operator: Operator::Equal, lhs, rhs } => {
                if let (Some(lhs), Some(rhs)) = (self.plain_type(lhs), self.plain_type(rhs)) {
                    return Ok(lhs == rhs);
                }
                Ok(self.value(lhs)? == self.value(rhs)?)
            }
            Expr::Isa { class, value } => {
                let value = self.value(value)?;
                self.isa(class, &value)
            }
            _ => Ok(self.value(expr)?.is_true()),
        }
    }

    /// The value of one of the few expressions that most traits are made of, if it is a type.
    #[inline]
    pub fn plain_type(&self, expr: &Expr) -> Option<Type> {
        match *expr {
            Expr::GroupType { part, index } => {
                let (range, arity) = self.group(part, index).ok()?;
                (arity == Arity::Single && range.len() == 1)
                    .then(|| self.type_at(part, range.start))?
                    .ok()
            }
            Expr::Call { function: Function::TypeOf, ref args }
                if let [Expr::Slot(slot)] = args[..] =>
            {
                self.slot(slot)?.ty(self.ctx)
            }
            _ => None,
        }
    }

    /// The value of an expression.
    pub fn value(&mut self, expr: &Expr) -> Outcome {
        Ok(match expr {
            Expr::Null => Datum::Null,
            Expr::Int(value) => Datum::Int(*value),
            Expr::Float(bits) => Datum::Float(f64::from_bits(*bits)),
            Expr::String(text) => text.as_str().into(),
            Expr::List(items) => Datum::list(self.values(items)?),
            Expr::Subject => self.subject.clone(),
            Expr::Argument(index) => {
                self.arguments.get(*index as usize).ok_or(Fault::Undefined)?.clone()
            }
            Expr::Local(id) => {
                self.locals.iter().rfind(|local| local.0 == *id).ok_or(Fault::Undefined)?.1.clone()
            }
            Expr::Op => self.op()?.1.into(),
            Expr::Group { part, index } => self.members(*part, *index)?,
            Expr::GroupType { part, index } => self.member_types(*part, *index)?,
            Expr::Slot(slot) => self.slot(*slot).into(),
            Expr::Bool(_)
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Isa { .. }
            | Expr::Binary { operator: Operator::Equal, .. } => self.truth(expr)?.into(),
            Expr::If { condition, then, otherwise } => {
                let holds = self.truth(condition)?;
                self.value(if holds { then } else { otherwise })?
            }
            Expr::Let { local, value, body } => {
                let value = self.value(value)?;
                self.with(*local, value, body)?
            }
            Expr::Each { gather, local, list, body } => self.each(*gather, *local, list, body)?,
            Expr::Binary { operator, lhs, rhs } => {
                arithmetic(*operator, &self.value(lhs)?, &self.value(rhs)?)?
            }
            Expr::Param { def, index, value } => {
                let instance = self.value(value)?;
                self.param(def, *index, &instance)?
            }
            Expr::Make { def, params } => {
                let params = self.values(params)?;
                self.make(def, &params)?
            }
            Expr::Call { function, args } => match &args[..] {
                [arg] => {
                    let arg = self.value(arg)?;
                    self.call(*function, &[arg])?
                }
                _ => {
                    let args = self.values(args)?;
                    self.call(*function, &args)?
                }
            },
            Expr::Hook { hook, args } => {
                let args = self.values(args)?;
                self.call_hook(*hook, &args)?
            }
        })
    }

    fn values(&mut self, exprs: &[Expr]) -> Outcome<SmallVec<[Datum; 3]>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn with(&mut self, local: LocalId, value: Datum, body: &Expr) -> Outcome {
        self.locals.push((local, value));
        let result = self.value(body);
        self.locals.pop();
        result
    }

    fn each(&mut self, gather: Gather, local: LocalId, list: &Expr, body: &Expr) -> Outcome {
        let list = match (gather, list) {
            // A splat can have more elements than memory has room for.
            (Gather::All | Gather::Any, Expr::Call { function: Function::Elements, args })
                if let [held] = &args[..] =>
            {
                let held = self.value(held)?;
                let dense = held.to::<Attribute>()?.cast::<DenseElementsAttr>(self.ctx);
                match dense
                    .filter(|dense| !dense.is_empty(self.ctx))
                    .and_then(|dense| dense.splat_value(self.ctx))
                {
                    Some(value) => Datum::list([value]),
                    None => self.call(Function::Elements, &[held])?,
                }
            }
            _ => self.value(list)?,
        };
        let items = list.items()?;
        let mut apply = |item: &Datum| self.with(local, item.clone(), body);
        match gather {
            Gather::All | Gather::Any => {
                decide(items, gather == Gather::Any, |item| Ok(apply(item)?.is_true()))
                    .map(Datum::Bool)
            }
            Gather::Map => items.iter().map(apply).collect::<Outcome<_>>().map(Datum::List),
            Gather::Filter => {
                let kept =
                    |item| apply(item).map(|keep| keep.is_true().then(|| item.clone())).transpose();
                items.iter().filter_map(kept).collect::<Outcome<_>>().map(Datum::List)
            }
        }
    }

    #[inline]
    fn op(&self) -> Outcome<(&'a Ir, Op)> {
        match (self.ir, self.owner) {
            (Some(ir), Owner::Built { op, .. }) => Ok((ir, op)),
            _ => Err(Fault::Undefined),
        }
    }

    fn slot(&self, slot: u32) -> Option<Attribute> {
        match self.owner {
            Owner::Built { op, .. } => op.slot(self.ir?, slot as usize),
            Owner::Unbuilt { slots, .. } => *slots.get(slot as usize)?,
            Owner::None => None,
        }
    }

    /// The positions of the members of a group.
    #[inline]
    fn group(&self, part: Part, index: u32) -> Outcome<(Range<usize>, Arity)> {
        let (groups, sizes, total): (&[GroupDesc], _, _) = match (self.owner, self.ir, part) {
            (Owner::Built { op, desc }, Some(ir), _) => match part {
                Part::Operand => (&desc.operands, desc.operand_sizes, op.num_operands(ir)),
                Part::Result => (&desc.results, desc.result_sizes, op.num_results(ir)),
                Part::Region => (&desc.regions, GroupSizes::Equal, op.num_regions(ir)),
                Part::Successor => (&desc.successors, GroupSizes::Equal, op.num_successors(ir)),
            },
            (Owner::Unbuilt { desc, operand_types, .. }, _, Part::Operand) => {
                (&desc.operands, desc.operand_sizes, operand_types.len())
            }
            _ => return Err(Fault::Undefined),
        };
        let arity = groups.get(index as usize).ok_or(Fault::Undefined)?.arity;
        let segments = match sizes {
            GroupSizes::Equal => None,
            GroupSizes::Segments(slot) => {
                let sizes =
                    self.slot(slot).and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(self.ctx));
                Some(sizes.ok_or(Fault::Undefined)?.values(self.ctx))
            }
        };
        Ok((crate::ir::group_range(groups, segments, index as usize, total), arity))
    }

    #[inline]
    fn type_at(&self, part: Part, position: usize) -> Outcome<Type> {
        if let Owner::Unbuilt { operand_types, .. } = self.owner {
            return Ok(operand_types[position]);
        }
        let (ir, op) = self.op()?;
        match part {
            Part::Operand => Ok(op.operand(ir, position).ty(ir)),
            Part::Result => Ok(op.result(ir, position).ty(ir)),
            Part::Region | Part::Successor => Err(Fault::Undefined),
        }
    }

    fn members(&self, part: Part, index: u32) -> Outcome {
        let ((ir, op), (range, arity)) = (self.op()?, self.group(part, index)?);
        let mut members = range.map(|position| match part {
            Part::Operand => Datum::Value(op.operand(ir, position)),
            Part::Result => Datum::Value(op.result(ir, position)),
            Part::Region => Datum::Region(op.region(ir, position)),
            Part::Successor => Datum::Block(op.successor(ir, position)),
        });
        Ok(match arity {
            Arity::Single | Arity::Optional => members.next().into(),
            Arity::Variadic | Arity::VariadicOfVariadic(_) => Datum::list(members),
        })
    }

    fn member_types(&self, part: Part, index: u32) -> Outcome {
        let (range, arity) = self.group(part, index)?;
        let mut types = range.map(|position| self.type_at(part, position).map(Datum::Type));
        match arity {
            Arity::Single => types.next().unwrap_or(Err(Fault::Undefined)),
            Arity::Optional => types.next().unwrap_or(Err(Fault::Absent)),
            Arity::Variadic | Arity::VariadicOfVariadic(_) => {
                types.collect::<Outcome<_>>().map(Datum::List)
            }
        }
    }
}

/// `||` if `decisive` is true, else `&&`. A term with a fault matters only if no other decides.
#[inline]
fn decide<T>(
    terms: &[T],
    decisive: bool,
    mut truth: impl FnMut(&T) -> Outcome<bool>,
) -> Outcome<bool> {
    let mut verdict = Ok(!decisive);
    for term in terms {
        match truth(term) {
            Ok(value) if value == decisive => return Ok(decisive),
            Ok(_) => {}
            Err(fault) => {
                verdict = Err(verdict.err().map_or(fault, |old| weightier(old, fault, decisive)))
            }
        }
    }
    verdict
}

/// A term that fails settles a conjunction, but says least about a disjunction.
#[cold]
fn weightier(first: Fault, second: Fault, is_disjunction: bool) -> Fault {
    let strictness = |fault| match fault {
        Fault::Undefined => 2,
        Fault::MissingHook(_) | Fault::Unregistered => 1,
        Fault::Absent => 0,
    };
    if (strictness(second) > strictness(first)) == is_disjunction { first } else { second }
}

fn arithmetic(operator: Operator, lhs: &Datum, rhs: &Datum) -> Outcome {
    if !matches!((lhs, rhs), (Datum::Float(_), _) | (_, Datum::Float(_))) {
        let value = operator.apply(lhs.to()?, rhs.to()?).ok_or(Fault::Undefined)?;
        return Ok(if operator.compares() { Datum::Bool(value != 0) } else { Datum::Int(value) });
    }
    let (lhs, rhs): (f64, f64) = (lhs.to()?, rhs.to()?);
    Ok(match operator {
        Operator::Less => (lhs < rhs).into(),
        Operator::LessOrEqual => (lhs <= rhs).into(),
        Operator::Add => (lhs + rhs).into(),
        Operator::Subtract => (lhs - rhs).into(),
        Operator::Multiply => (lhs * rhs).into(),
        Operator::Divide => (lhs / rhs).into(),
        _ => return Err(Fault::Undefined),
    })
}
