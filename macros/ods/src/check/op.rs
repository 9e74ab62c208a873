//! Checks the shape of an op.

use std::rc::Rc;

use super::{defaults, duplicates, effects, interface, traits};
use crate::Mistake;
use crate::model::{
    Arity, Builder, Element, InterfaceKind, Model, Op, Region, Sizing, Trait, Value,
};
use crate::words::is_keyword;

pub(super) fn check(model: &Model, op: &Op, mistakes: &mut Vec<Mistake>) {
    check_name(op, mistakes);
    if op.is_complete {
        check_sizing(op, &op.operands, "Operand", mistakes);
        check_sizing(op, &op.results, "Result", mistakes);
        traits::check_names(op, mistakes);
        interface::check_select(op, mistakes);
        interface::check_needs(op, mistakes);
    } else {
        check_element_names(op, mistakes);
    }
    check_variadic_last(&op.regions, "region", mistakes);
    check_variadic_last(&op.successors, "successor", mistakes);
    check_attributes(op, mistakes);
    for attr in op.attributes.iter().filter_map(|attribute| attribute.as_attr()) {
        mistakes.extend(defaults::check(model, attr, &op.cpp_namespace));
    }
    effects::check(op, mistakes);
    check_builders(&op.builders, mistakes);
    traits::check(op, mistakes);
    interface::check_uses(&op.traits, InterfaceKind::Op, mistakes);
}

fn check_name(op: &Op, mistakes: &mut Vec<Mistake>) {
    let mnemonic = op.name.split_once('.').map_or(&*op.name, |(_, mnemonic)| mnemonic);
    let place = op.header.place.field("opName");
    if mnemonic.is_empty() {
        mistakes.push(Mistake::new(place, format!("`{}` has an empty mnemonic", op.header.record)));
    } else if (op.assembly_format.is_some() || op.has_custom_assembly_format)
        && !is_keyword(&format!("_{mnemonic}"))
    {
        let message = format!("`{mnemonic}` cannot start the custom form of an op");
        mistakes.push(Mistake::new(place, message).help("use letters, digits, `_`, `$` and `.`"));
    }
}

pub(super) fn noun(element: Element) -> &'static str {
    match element {
        Element::Operand(_) => "an operand",
        Element::Attribute(_) => "an attribute",
        Element::Result(_) => "a result",
        Element::Region(_) => "a region",
        Element::Successor(_) => "a successor",
    }
}

fn check_element_names(op: &Op, mistakes: &mut Vec<Mistake>) {
    let named = op.elements().filter(|(_, name, _)| !name.is_empty());
    for ((first, name, at_first), (_, _, at_second)) in duplicates(named, |(_, name, _)| name) {
        let message = format!("`{}` uses the name `${name}` twice", op.name);
        let label = format!("it also names {}", noun(first));
        mistakes.push(Mistake::new(at_second, message).related(at_first, label));
    }
}

/// `kind` is `Operand` or `Result`, as it stands in the names of the traits.
fn check_sizing(op: &Op, values: &[Value], kind: &str, mistakes: &mut Vec<Mistake>) {
    let sizing = if kind == "Operand" { op.operand_sizing } else { op.result_sizing };
    let variable: Vec<_> = values.iter().filter(|value| value.arity.is_variable()).collect();
    if sizing == Sizing::Simple && variable.len() < 2 {
        return;
    }
    let (segments, equal) = (format!("AttrSized{kind}Segments"), format!("SameVariadic{kind}Size"));
    let (name, noun) = (&op.name, kind.to_lowercase());
    let place_of = |class: &str| {
        let is_it =
            |listed: &&Rc<Trait>| listed.as_native().is_some_and(|native| native.name == class);
        op.traits.iter().find(is_it).map(|listed| listed.place)
    };
    mistakes.push(match (place_of(&segments), place_of(&equal), &variable[..]) {
        (None, None, [first, second, ..]) => {
            let message = format!(
                "`{name}` has several {noun}s of variable length, and no rule for their sizes"
            );
            Mistake::new(second.place, message)
                .related(first.place, "this one varies too")
                .help(format!("add the trait `{segments}`, or `{equal}` if the sizes are equal"))
        }
        (Some(_), Some(place), _) => {
            Mistake::new(place, format!("`{name}` has both `{segments}` and `{equal}`"))
                .help("keep one of them")
        }
        (Some(place), None, [] | [_]) => {
            let message = format!("`{segments}` needs two or more {noun}s of variable length");
            Mistake::new(place, message)
                .help(format!("`{name}` has {}: remove the trait", variable.len()))
        }
        _ => return,
    });
}

fn check_variadic_last(regions: &[Region], noun: &str, mistakes: &mut Vec<Mistake>) {
    for (index, region) in regions.iter().enumerate().filter(|(_, region)| region.is_variadic) {
        if index + 1 < regions.len() {
            let mistake =
                Mistake::new(region.place.value(), format!("only the last {noun} can be variadic"));
            mistakes.push(mistake);
        } else if region.name.is_empty() && noun == "region" {
            let mistake = Mistake::new(region.place, "a variadic region needs a name");
            mistakes.push(mistake.help("add `:$name` after its constraint"));
        }
    }
}

fn check_attributes(op: &Op, mistakes: &mut Vec<Mistake>) {
    for attribute in &op.attributes {
        let name = &attribute.name;
        let is_implied = match &**name {
            "operandSegmentSizes" => op.operand_sizing == Sizing::Segments,
            "resultSegmentSizes" => op.result_sizing == Sizing::Segments,
            _ => false,
        };
        if is_implied {
            let message = format!("`{}` has `${name}` already, from its trait", op.name);
            mistakes
                .push(Mistake::new(attribute.place, message).help("remove it from `arguments`"));
        }
        if let Some(attr) = attribute.as_attr()
            && let Some(default) =
                attr.default_value.as_ref().filter(|_| attr.const_builder_call.is_none())
        {
            let message = format!("`${name}` has a default, but no way to make an attribute of it");
            let help = "set `constBuilderCall` in its constraint, or use `OptionalAttr`";
            mistakes.push(Mistake::new(default.place, message).help(help));
        }
    }
    for operand in &op.operands {
        if let Arity::VariadicOfVariadic { sizes } = operand.arity
            && let sizes = &op.attributes[sizes]
            && sizes.as_attr().is_none_or(|attr| !attr.storage_type.ends_with("DenseI32ArrayAttr"))
        {
            let message = format!("`${}` must be a `DenseI32ArrayAttr`", sizes.name);
            let mistake = Mistake::new(sizes.place.value(), message);
            mistakes.push(mistake.related(operand.place, "it holds the sizes of these groups"));
        }
    }
}

pub(super) fn check_builders(builders: &[Builder], mistakes: &mut Vec<Mistake>) {
    let signature = |builder: &Builder| {
        let start = builder.infers_context.to_string();
        builder.parameters.iter().fold(start, |all, parameter| all + ";" + &parameter.cpp_type)
    };
    for (first, second) in duplicates(builders, signature) {
        let mistake = Mistake::new(second.place, "two builders take the same types");
        mistakes.push(mistake.related(first.place, "this is the first"));
    }
}
