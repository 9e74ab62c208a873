//! Follows the steps of a pattern.

use std::ops::Range;

use opsmith_schema::expr::Expr;
use opsmith_schema::pattern::{Group, MatchedOp, NewLocation, PatternDesc, Register, Step};
use smallvec::{SmallVec, smallvec};

use crate::predicate::{Datum, Evaluator, Fault, FromDatum, slot_default};
use crate::registry::DialectPart;
use crate::{Hook, Ir, List, Location, Op, Rewriter, Value};

/// [`Fault::Undefined`] says that the pattern does not apply.
pub(super) type Outcome<T = ()> = Result<T, Fault>;

pub(super) fn require(holds: bool) -> Outcome {
    if holds { Ok(()) } else { Err(Fault::Undefined) }
}

pub(super) fn is_op(ir: &Ir, op: Op, wanted: &MatchedOp) -> bool {
    op.info(ir).desc().is_some_and(|desc| {
        desc.name == wanted.name
            && desc.operands.len() == wanted.operands as usize
            && desc.results.len() == wanted.results as usize
    })
}

/// One try of a pattern on an op.
pub(super) struct Attempt<'a> {
    shared: &'a DialectPart,
    registers: SmallVec<[Datum; 16]>,
    pub last_location: Option<(&'a NewLocation, Location)>,
}

impl<'a> Attempt<'a> {
    pub fn new(shared: &'a DialectPart, root: Op, registers: u32) -> Self {
        let mut registers: SmallVec<_> = smallvec![Datum::Null; registers as usize];
        registers[0] = root.into();
        Self { shared, registers, last_location: None }
    }

    pub fn get(&self, register: Register) -> &Datum {
        &self.registers[register as usize]
    }

    /// Appends what `convert` makes of each item in a register, through any depth of lists.
    pub fn gather<T>(
        &self,
        register: Register,
        items: &mut List<T>,
        convert: impl Fn(&Datum) -> Outcome<T>,
    ) -> Outcome {
        let (mut datum, mut pending) = (self.get(register), Vec::new());
        loop {
            match datum {
                Datum::Null => {}
                Datum::List(inner) => pending.extend(inner.iter().rev()),
                one => items.push(convert(one)?),
            }
            let Some(next) = pending.pop() else { return Ok(()) };
            datum = next;
        }
    }

    /// Builds the replacement of `root`. If that fails, it erases what it has built.
    pub fn replace(
        &mut self,
        pattern: &'a PatternDesc,
        root: Op,
        outer: &mut Rewriter<'_>,
    ) -> Outcome {
        let last_old = root.prev(outer);
        let built = self.run(&pattern.building, &mut Rewriter::before(outer, root));
        match built.and_then(|()| self.replacements(pattern, root, outer)) {
            Ok(values) => {
                outer.replace(root, &values);
                Ok(())
            }
            Err(fault) => {
                while let Some(new) = root.prev(outer).filter(|&op| Some(op) != last_old)
                    && new.try_erase(outer).is_ok()
                {}
                Err(fault)
            }
        }
    }

    fn replacements(&self, pattern: &PatternDesc, root: Op, ir: &Ir) -> Outcome<List<Value>> {
        let mut values: List<Value> = List::new();
        for &register in &pattern.replacements {
            self.gather(register, &mut values, Datum::to)?;
        }
        require(values.len() == root.num_results(ir))?;
        require(values.iter().all(|value| value.defining_op(ir) != Some(root)))?;
        Ok(values)
    }

    /// Recurses once for each `either`, of which a pattern has few.
    pub fn run(&mut self, steps: &'a [Step], rewriter: &mut Rewriter<'_>) -> Outcome {
        for (position, step) in steps.iter().enumerate() {
            if let Step::Either { first, second } = *step {
                let Err(fault) = self.run(&steps[position + 1..], rewriter) else { return Ok(()) };
                self.registers.swap(first as usize, second as usize);
                let swapped = self.run(&steps[position + 1..], rewriter);
                return swapped.map_err(|other| if fault.is_unknown() { fault } else { other });
            }
            self.step(step, rewriter)?;
        }
        Ok(())
    }

    fn step(&mut self, step: &'a Step, rewriter: &mut Rewriter<'_>) -> Outcome {
        let ir: &Ir = rewriter;
        let (to, datum) = match step {
            Step::Operands(group) => {
                let op: Op = self.read(group.op)?;
                let range = op.operand_range(ir, group.index as usize);
                (group.to, values(group, range, |position| op.operand(ir, position)))
            }
            Step::Results(group) => {
                let (op, index): (Op, _) = (self.read(group.op)?, group.index as usize);
                let range = match op.info(ir).desc() {
                    Some(desc) if index < desc.results.len() => op.result_range(ir, index),
                    None if index < op.num_results(ir) => index..index + 1,
                    _ => return Err(Fault::Unregistered),
                };
                (group.to, values(group, range, |position| op.result(ir, position)))
            }
            Step::Attribute { op, name, to } => {
                let op: Op = self.read(*op)?;
                let info = op.info(ir);
                let slots = info.desc().map_or(&[][..], |desc| &desc.slots);
                let slot = slots.iter().position(|slot| slot.name == *name);
                let slot = slot.ok_or(Fault::Unregistered)?;
                (*to, op.slot(ir, slot).or_else(|| slot_default(ir, info, slot)).into())
            }
            Step::Definer { value, op: wanted, to } => {
                let op = self.read::<Value>(*value)?.defining_op(ir).ok_or(Fault::Undefined)?;
                require(wanted.as_ref().is_none_or(|wanted| is_op(ir, op, wanted)))?;
                (*to, op.into())
            }
            Step::Constant { value, to } => {
                (*to, self.read::<Value>(*value)?.constant(ir).ok_or(Fault::Undefined)?.into())
            }
            Step::Members { list, to } => {
                let list = self.get(*list).clone();
                require(list.items()?.len() == to.len())?;
                for (&register, item) in to.iter().zip(list.items()?) {
                    self.registers[register as usize] = item.clone();
                }
                return Ok(());
            }
            Step::Either { .. } => return Ok(()),
            Step::Check(condition) => return require(self.evaluator(ir).truth(condition)?),
            Step::Compute { value, to } => (*to, self.evaluator(ir).value(value)?),
            Step::Call { hook, args, location, to } => {
                let Some(Hook::Rewrite(call)) = self.shared.hook(*hook) else {
                    return Err(Fault::MissingHook(*hook));
                };
                let value = |arg: &Expr| self.evaluator(ir).value(arg);
                let args = args.iter().map(value).collect::<Outcome<List<_>>>()?;
                let location = self.location(ir, location)?;
                (*to, call(rewriter.set_location(location), &args).ok_or(Fault::Undefined)?)
            }
            Step::Create(new) => (new.to, self.create(new, rewriter)?.into()),
        };
        self.registers[to as usize] = datum;
        Ok(())
    }

    fn read<T: FromDatum>(&self, register: Register) -> Outcome<T> {
        self.get(register).to()
    }

    fn evaluator<'e>(&'e self, ir: &'e Ir) -> Evaluator<'e> {
        let mut evaluator = Evaluator::in_ir(ir, self.shared);
        evaluator.arguments = &self.registers;
        evaluator
    }
}

fn values(group: &Group, range: Range<usize>, at: impl Fn(usize) -> Value) -> Datum {
    let mut values = range.map(at);
    if group.is_list { Datum::list(values) } else { values.next().into() }
}
