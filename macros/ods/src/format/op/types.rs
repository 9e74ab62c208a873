//! Finds a source for each type that an op's format leaves out.

use opsmith_schema::expr::Expr;
use opsmith_schema::format::{Groups, OpFormat, Part, TypeSource, Values};

use super::Compiler;
use super::bindings::describe;
use crate::Mistake;
use crate::model::{Element, Relation, Text, TraitKind, Value};
use crate::predicate;

/// Gives as many elements as a shaped type has.
const ELEMENTS_OF_SHAPED: &str = "::llvm::SmallVector<::mlir::Type>(\
    ::llvm::cast<::mlir::ShapedType>($_self).getNumElements(), \
    ::llvm::cast<::mlir::ShapedType>($_self).getElementType())";

/// A trait says that the type of `target` follows from a part that is in the text.
struct Rule {
    target: Values,
    from: Part,
    transform: Option<Text>,
}

/// A [`TypeSource`] whose expressions are not compiled yet, since it may go unused.
enum Plan<'p> {
    Written,
    Built(&'p Text),
    Derived(&'p Rule),
}

impl<'a> Compiler<'a> {
    pub(super) fn resolve_types(&mut self, format: &mut OpFormat) {
        let op = self.op;
        let is_written = |of| self.is_written(of);
        let all_written = self.operands().chain(self.results()).all(is_written);
        let rules = if all_written { Vec::new() } else { self.rules() };
        // Inference by hand is the last resort: the declared sources agree with it and need no hook.
        format.infers_results = op.inference.by_hook
            && !self.results().any(|of| self.is_written(of))
            && self.results().any(|of| self.plan(of, &rules).is_none());
        format.operand_types = self.operands().filter_map(|of| self.source(of, &rules)).collect();
        if !format.infers_results {
            format.result_types = self.results().filter_map(|of| self.source(of, &rules)).collect();
        }
    }

    fn operands(&self) -> impl Iterator<Item = Values> + use<> {
        (0..self.op.operands.len() as u32).map(|index| Values::Operands(Groups::One(index)))
    }

    fn results(&self) -> impl Iterator<Item = Values> + use<> {
        (0..self.op.results.len() as u32).map(|index| Values::Results(Groups::One(index)))
    }

    fn is_written(&self, of: Values) -> bool {
        self.bound.overlap(Part::Types(of)).is_some()
    }

    /// The operand or result called `name`, or the attribute.
    fn typed_part(&self, name: &str) -> Option<Part> {
        match self.op.find(name)? {
            Element::Operand(index) => {
                Some(Part::Types(Values::Operands(Groups::One(index as u32))))
            }
            Element::Result(index) => Some(Part::Types(Values::Results(Groups::One(index as u32)))),
            Element::Attribute(slot) => Some(Part::Field(slot as u32)),
            Element::Region(_) | Element::Successor(_) => None,
        }
    }

    /// In the order of the traits. The last rule for a target counts.
    fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        let mut add = |from: Option<Part>, target: Option<Part>, transform: Option<Text>| {
            if let (Some(from), Some(Part::Types(target))) = (from, target)
                && self.bound.overlap(from).is_some()
            {
                rules.push(Rule { target, from, transform });
            }
        };
        for listed in &self.op.traits {
            match &listed.kind {
                TraitKind::Native(native) => {
                    let with_results = match &*native.name {
                        "SameTypeOperands" => false,
                        "SameOperandsAndResultType" => true,
                        _ => continue,
                    };
                    let all =
                        || self.operands().chain(self.results().filter(move |_| with_results));
                    let from = self.steadiest(all().map(Part::Types));
                    all().for_each(|target| add(from, Some(Part::Types(target)), None));
                }
                TraitKind::Pred(condition) => match &condition.relation {
                    Some(Relation::AllTypesMatch(names)) => {
                        let all = || names.iter().filter_map(|name| self.typed_part(name));
                        let from = self.steadiest(all());
                        all().for_each(|target| add(from, Some(target), None));
                    }
                    Some(Relation::TypesMatchWith { lhs, rhs, transform }) => {
                        add(self.typed_part(lhs), self.typed_part(rhs), Some(transform.clone()));
                    }
                    Some(Relation::ElementsOfShaped { shaped, elements }) => {
                        let transform =
                            Text { value: ELEMENTS_OF_SHAPED.to_owned(), place: listed.place };
                        add(self.typed_part(shaped), self.typed_part(elements), Some(transform));
                    }
                    Some(Relation::Other(_)) | None => {}
                },
                _ => {}
            }
        }
        rules
    }

    /// Of some parts with equal types, one that is in the text. One that always is goes first.
    fn steadiest(&self, parts: impl Iterator<Item = Part>) -> Option<Part> {
        let may_be_absent = |part: &Part| match *part {
            Part::Types(of) => self.value(of).is_some_and(|value| value.arity.is_variable()),
            Part::Field(slot) => self.op.attributes[slot as usize].may_be_omitted(),
            _ => true,
        };
        parts.filter(|&part| self.bound.overlap(part).is_some()).min_by_key(may_be_absent)
    }

    fn plan<'p>(&self, of: Values, rules: &'p [Rule]) -> Option<Plan<'p>>
    where
        'a: 'p,
    {
        if self.is_written(of) {
            return Some(Plan::Written);
        }
        if let Some(rule) = rules.iter().rfind(|rule| rule.target == of) {
            return Some(Plan::Derived(rule));
        }
        let value = self.value(of)?;
        let call = value.constraint.builder_call.as_ref()?;
        self.is_counted(of, value).then_some(Plan::Built(call))
    }

    /// Whether the parser knows the size of the group without its types.
    fn is_counted(&self, of: Values, value: &Value) -> bool {
        !value.arity.is_variable()
            || matches!(of, Values::Operands(_)) && !self.bound.has(Part::Operands(Groups::All))
    }

    fn source(&mut self, of: Values, rules: &[Rule]) -> Option<TypeSource> {
        let (model, op) = (self.session.model, self.op);
        match self.plan(of, rules) {
            Some(Plan::Written) => Some(TypeSource::Written),
            Some(Plan::Built(call)) => {
                let built = predicate::built_type(model, self.session.tables, call);
                Some(TypeSource::Built(self.needing_hooks(built)))
            }
            Some(Plan::Derived(rule)) => {
                if let Some(index) =
                    self.single_written(rule.from).filter(|_| rule.transform.is_none())
                {
                    return Some(TypeSource::Same(index));
                }
                let transform = rule.transform.as_ref().map(|text| {
                    let compiled = predicate::transform(model, self.session.tables, text, op);
                    self.needing_hooks(compiled)
                });
                Some(TypeSource::Derived { from: rule.from, transform })
            }
            None => {
                self.report_unknown_type(of);
                None
            }
        }
    }

    /// The index, among operands and then results, of a single value with its own `type` directive.
    fn single_written(&self, part: Part) -> Option<u32> {
        let Part::Types(of) = part else { return None };
        let index = match of {
            Values::Operands(Groups::One(index)) => index,
            Values::Results(Groups::One(index)) => self.op.operands.len() as u32 + index,
            _ => return None,
        };
        (self.bound.has(part) && !self.value(of)?.arity.is_variable()).then_some(index)
    }

    fn needing_hooks(&mut self, expr: Expr) -> Expr {
        expr.hooks().into_iter().for_each(|hook| self.session.need_hook(hook));
        expr
    }

    fn report_unknown_type(&mut self, of: Values) {
        let Some(value) = self.value(of).filter(|_| !self.session.incomplete) else { return };
        let what = describe(self.op, Part::Types(of));
        let message = format!("the format leaves out {what}, and it cannot be inferred");
        let shown = match of {
            _ if !value.name.is_empty() => format!("${}", value.name),
            Values::Operands(_) => "operands".to_owned(),
            Values::Results(_) => "results".to_owned(),
        };
        let help = if self.is_counted(of, value) {
            format!(
                "add `type({shown})`, or a trait such as `AllTypesMatch` that ties it to a type in the format"
            )
        } else {
            format!("add `type({shown})`, which also tells how many there are")
        };
        let mistake = Mistake::new(self.session.text.place, message);
        self.session.report(mistake.related(value.place, "it is declared here").help(help));
    }
}
