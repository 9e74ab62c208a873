//! Reads ops.

use std::rc::Rc;

use opsmith_tablegen::Record;

use super::catalog::{op_class_name, op_name};
use super::fields::{Entry, describe};
use super::{Fields, Reader};
use crate::model::{
    Argument, Arity, AttrConstraint, Attribute, AttributeKind, Constraint, DerivedAttribute,
    Effect, Element, Inference, Op, Place, Property, Region, Sizing, Text, TypeConstraint, Value,
};
use crate::{Mistake, cpp, infer};

/// What stands before the `$name` of an argument or a result.
pub(super) struct Variable {
    constraint: VariableKind,
    summary: String,
    effects: Vec<Effect>,
}

#[derive(Clone)]
enum VariableKind {
    Value(Rc<TypeConstraint>, Arity),
    /// With the name of the attribute that holds the sizes.
    Groups(Rc<TypeConstraint>, Text),
    Attr(Rc<AttrConstraint>),
    Prop(Rc<Property>),
    Other,
}

impl<'a> Reader<'a> {
    pub(super) fn op(&mut self, record: Record<'a>) -> Op {
        let fields = self.fields(record);
        self.within(fields.place, |reader| reader.read_op(fields))
    }

    fn read_op(&mut self, fields: Fields<'a>) -> Op {
        let mut op = Op {
            header: fields.header(),
            name: op_name(fields.record).1,
            class_name: op_class_name(fields.record.name()).to_owned(),
            cpp_namespace: fields.str("cppNamespace").to_owned(),
            arguments: Vec::new(),
            operands: Vec::new(),
            attributes: Vec::new(),
            derived_attributes: self.derived_attributes(fields),
            results: Vec::new(),
            regions: self.regions(fields, "regions", "region", "Region"),
            successors: self.regions(fields, "successors", "successor", "Successor"),
            operand_sizing: Sizing::Simple,
            result_sizing: Sizing::Simple,
            traits: self.traits(fields, "traits"),
            inference: Inference::default(),
            builders: self.builders(fields),
            assembly_format: fields.text("assemblyFormat"),
            has_custom_assembly_format: fields.flag("hasCustomAssemblyFormat"),
            has_verifier: fields.flag("hasVerifier"),
            has_region_verifier: fields.flag("hasRegionVerifier"),
            has_folder: fields.flag("hasFolder"),
            has_canonicalizer: fields.flag("hasCanonicalizer"),
            has_canonicalize_method: fields.flag("hasCanonicalizeMethod"),
            default_dialect: None,
            extra_declaration: fields.raw("extraClassDeclaration").to_owned(),
            extra_definition: fields.raw("extraClassDefinition").to_owned(),
            is_complete: true,
        };
        let known_mistakes = self.mistakes.len();
        self.add_arguments(&mut op, fields);
        self.add_results(&mut op, fields);
        let is_unique = |(element, name, _): (Element, &str, Place)| {
            name.is_empty() || op.find(name) == Some(element)
        };
        let is_complete = self.mistakes[known_mistakes..].iter().all(|mistake| mistake.is_warning)
            && op.elements().all(is_unique);
        op.is_complete = is_complete;
        op.operand_sizing = sizing(&op, "AttrSizedOperandSegments", "SameVariadicOperandSize");
        op.result_sizing = sizing(&op, "AttrSizedResultSegments", "SameVariadicResultSize");
        op.default_dialect = default_dialect(&op.extra_declaration)
            .or_else(|| default_dialect(&op.extra_definition));
        op.inference = infer::results(&op, self.records.def("InferTypeOpInterface").is_some());
        op
    }

    fn variable(&mut self, entry: Entry<'a>) -> Option<Rc<Variable>> {
        self.once(entry.value.as_record()?, |memos| &mut memos.variables, Self::read_variable)
    }

    fn read_variable(&mut self, fields: Fields<'a>) -> Variable {
        let decorated = fields.child("constraint").filter(|_| fields.is_a("OpVariable"));
        let Some(constraint) = decorated else {
            let constraint = self.variable_kind(fields).unwrap_or(VariableKind::Other);
            return Variable { constraint, summary: String::new(), effects: Vec::new() };
        };
        let constraint = self.fields(constraint);
        Variable {
            constraint: self.variable_kind(constraint).unwrap_or(VariableKind::Other),
            summary: fields.str("summary").to_owned(),
            effects: self.effects(fields, "decorators"),
        }
    }

    fn variable_kind(&mut self, fields: Fields<'a>) -> Option<VariableKind> {
        if fields.is_a("TypeConstraint") {
            let constraint = self.type_constraint(fields.record)?;
            Some(if fields.is_a("VariadicOfVariadic") {
                VariableKind::Groups(constraint, fields.text_or_empty("segmentAttrName"))
            } else if fields.is_a("Variadic") {
                VariableKind::Value(constraint, Arity::Variadic)
            } else if fields.is_a("Optional") {
                VariableKind::Value(constraint, Arity::Optional)
            } else {
                VariableKind::Value(constraint, Arity::Single)
            })
        } else if fields.is_a("Attr") && !fields.is_a("DerivedAttr") {
            self.attr_constraint(fields.record).map(VariableKind::Attr)
        } else if fields.is_a("Property") {
            self.property(fields.record).map(VariableKind::Prop)
        } else {
            None
        }
    }

    fn add_arguments(&mut self, op: &mut Op, fields: Fields<'a>) {
        let mut grouped = Vec::new();
        for entry in self.entries(fields, "arguments", "ins") {
            let variable = self.variable(entry);
            let Some(variable) = variable.filter(|v| !matches!(v.constraint, VariableKind::Other))
            else {
                self.report(not_an_argument(entry));
                continue;
            };
            let (constraint, arity) = match variable.constraint.clone() {
                VariableKind::Value(constraint, arity) => (constraint, arity),
                VariableKind::Groups(constraint, sizes) => {
                    grouped.push((op.operands.len(), sizes));
                    (constraint, Arity::Variadic)
                }
                VariableKind::Attr(attr) => {
                    self.add_attribute(op, entry, &variable, AttributeKind::Attr(attr));
                    continue;
                }
                VariableKind::Prop(prop) => {
                    self.add_attribute(op, entry, &variable, AttributeKind::Prop(prop));
                    continue;
                }
                VariableKind::Other => continue,
            };
            op.arguments.push(Argument::Operand(op.operands.len()));
            op.operands.push(value(entry, &variable, constraint, arity));
        }
        for (operand, name) in grouped {
            match op.attributes.iter().position(|attr| attr.name == name.value) {
                Some(sizes) => op.operands[operand].arity = Arity::VariadicOfVariadic { sizes },
                None => self.report(missing_sizes(op, &name)),
            }
        }
    }

    fn add_attribute(
        &mut self,
        op: &mut Op,
        entry: Entry<'a>,
        variable: &Variable,
        kind: AttributeKind,
    ) {
        if entry.name.is_empty() {
            let noun =
                if matches!(kind, AttributeKind::Attr(_)) { "attribute" } else { "property" };
            let mistake = Mistake::new(entry.place, format!("this {noun} has no name"));
            return self.report(mistake.help("add `:$name` after its constraint"));
        }
        op.arguments.push(Argument::Attribute(op.attributes.len()));
        op.attributes.push(Attribute {
            name: entry.name.to_owned(),
            place: entry.place,
            summary: variable.summary.clone(),
            kind,
            effects: variable.effects.clone(),
        });
    }

    fn add_results(&mut self, op: &mut Op, fields: Fields<'a>) {
        for entry in self.entries(fields, "results", "outs") {
            let variable = self.variable(entry);
            let found =
                || format!("expected the type of a result, found {}", describe(entry.value));
            let mistake = |message| Mistake::new(entry.place.value(), message);
            match variable.as_deref().map(|variable| (variable, &variable.constraint)) {
                Some((variable, VariableKind::Value(constraint, arity))) => {
                    op.results.push(value(entry, variable, constraint.clone(), *arity));
                }
                Some((_, VariableKind::Groups(..))) => self.report(
                    mistake("a result cannot be a `VariadicOfVariadic`".to_owned())
                        .help("use `Variadic`"),
                ),
                Some((_, VariableKind::Attr(_) | VariableKind::Prop(_))) => self.report(
                    mistake(found()).help("attributes and properties belong in `arguments`"),
                ),
                _ => self.report(mistake(found()).help("give a type constraint, as in `I32:$sum`")),
            }
        }
    }

    fn regions(
        &mut self,
        fields: Fields<'a>,
        name: &'static str,
        noun: &str,
        class: &str,
    ) -> Vec<Region> {
        let mut regions = Vec::new();
        for entry in self.entries(fields, name, noun) {
            let record = entry.value.as_record().filter(|record| record.is_a(class));
            if record.is_none() {
                let message =
                    format!("expected a {noun} constraint, found {}", describe(entry.value));
                let help = format!("`Any{class}` accepts every {noun}");
                self.report(Mistake::new(entry.place.value(), message).help(help));
            }
            let constraint = record.and_then(|record| self.constraint(record));
            regions.push(Region {
                name: entry.name.to_owned(),
                place: entry.place,
                is_variadic: record.is_some_and(|record| record.is_a(&format!("Variadic{class}"))),
                constraint: constraint.unwrap_or_else(|| unconstrained(entry.place)),
            });
        }
        regions
    }

    fn derived_attributes(&mut self, op: Fields<'a>) -> Vec<DerivedAttribute> {
        let mut derived = Vec::new();
        for (index, field) in op.record.fields().enumerate() {
            let Some(record) = field.value().as_record().filter(|record| record.is_a("Attr"))
            else {
                continue;
            };
            let fields = self.fields(record);
            if fields.is_a("DerivedAttr") {
                derived.push(DerivedAttribute {
                    name: field.name().to_owned(),
                    place: fields.place,
                    return_type: fields.str("returnType").to_owned(),
                    body: fields.text_or_empty("body"),
                });
            } else if self.records.class(&field.type_name()).is_some_and(|class| {
                class.name() == "Attr" || class.superclasses().any(|base| base.name() == "Attr")
            }) {
                let message = format!("the field `{}` holds an attribute", field.name());
                let help = "list it in `arguments`; only a `DerivedAttr` is a field of its own";
                self.report(Mistake::new(op.place.field_at(index), message).help(help));
            }
        }
        derived
    }
}

fn unconstrained(place: Place) -> Rc<Constraint> {
    Rc::new(Constraint { record: None, place, summary: String::new(), predicate: None })
}

fn value(
    entry: Entry<'_>,
    variable: &Variable,
    constraint: Rc<TypeConstraint>,
    arity: Arity,
) -> Value {
    Value {
        name: entry.name.to_owned(),
        place: entry.place,
        summary: variable.summary.clone(),
        arity,
        constraint,
        effects: variable.effects.clone(),
    }
}

fn not_an_argument(entry: Entry<'_>) -> Mistake {
    let is_a = |class| entry.value.as_record().is_some_and(|record| record.is_a(class));
    let mistake = |message| Mistake::new(entry.place.value(), message);
    if is_a("DerivedAttr") {
        let help = format!("make it a field of the op: `DerivedAttr {} = ...;`", entry.name);
        return mistake("a derived attribute cannot be an argument".to_owned()).help(help);
    }
    let help = if is_a("AttrConstraint") {
        "apply it to an attribute: `ConfinedAttr<I64Attr, [...]>`"
    } else if is_a("Region") {
        "regions belong in `regions`"
    } else if is_a("Successor") {
        "successors belong in `successors`"
    } else if is_a("EnumInfo") {
        "wrap it in an `EnumAttr` or an `EnumProp`"
    } else if is_a("Pred") {
        "make a constraint of it: `Type<pred, \"summary\">` or `Attr<pred, \"summary\">`"
    } else {
        "give a constraint, as in `I32:$lhs` or `StrAttr:$name`"
    };
    let found = describe(entry.value);
    mistake(format!("expected a type, an attribute or a property, found {found}")).help(help)
}

fn missing_sizes(op: &Op, name: &Text) -> Mistake {
    let message =
        format!("`{}` has no attribute `{name}` to hold the sizes of the groups", op.name);
    let mistake = Mistake::new(name.at(0..name.len()), message)
        .suggest(name, op.attributes.iter().map(|attr| &*attr.name));
    mistake.or_help(format!("add `DenseI32ArrayAttr:${name}` to `arguments`"))
}

fn sizing(op: &Op, segments: &str, equal: &str) -> Sizing {
    if op.has_trait(segments) {
        Sizing::Segments
    } else if op.has_trait(equal) {
        Sizing::Equal
    } else {
        Sizing::Simple
    }
}

/// The string that `getDefaultDialect` returns, if `code` defines it.
fn default_dialect(code: &str) -> Option<String> {
    let rest = cpp::after_function(code, "getDefaultDialect")?;
    let body = rest.split([';', '}']).next()?.split_once('{')?.1;
    body.split('"').nth(1).map(str::to_owned)
}
