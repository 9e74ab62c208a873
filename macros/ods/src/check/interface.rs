//! Checks interfaces, and their uses.

use std::rc::Rc;

use heck::ToSnakeCase;
use opsmith_tablegen::did_you_mean;

use super::duplicates;
use super::traits::name_of;
use crate::model::{Arity, Interface, InterfaceKind, InterfaceUse, Method, Op, Trait};
use crate::{Mistake, cpp};

fn plural(kind: InterfaceKind) -> &'static str {
    match kind {
        InterfaceKind::Op => "ops",
        InterfaceKind::Type => "types",
        InterfaceKind::Attr => "attributes",
        InterfaceKind::Dialect => "dialects",
    }
}

pub(super) fn check(interface: &Interface, mistakes: &mut Vec<Mistake>) {
    let (name, place) = (&interface.class_name, interface.header.place);
    if !name.is_empty() && !cpp::is_identifier(name) {
        let message = format!("`{name}` cannot be the name of an interface");
        let help = "use letters, digits and `_`; a namespace goes in `cppNamespace`";
        mistakes.push(Mistake::new(place.field("cppInterfaceName"), message).help(help));
    }
    for base in interface.bases.iter().filter(|base| base.kind != interface.kind) {
        let (own, other) = (plural(interface.kind), plural(base.kind));
        let message =
            format!("`{name}` is for {own}, but its base `{}` is for {other}", base.class_name);
        mistakes.push(Mistake::new(base.header.place, message));
    }
    interface.methods.iter().for_each(|method| check_method(method, mistakes));
    for (first, second) in duplicates(&interface.methods, signature) {
        let message = format!("`{name}` has the method `{}` twice", second.name);
        let mistake = Mistake::new(second.place.field("name"), message);
        mistakes.push(mistake.related(first.place.field("name"), "this is the first"));
    }
}

fn check_method(method: &Method, mistakes: &mut Vec<Mistake>) {
    let name = &*method.name;
    let help = "the arguments of `InterfaceMethod` are its description, its type and its name";
    let is_type = !method.is_rust
        && matches!(name, "void" | "bool" | "int" | "unsigned" | "float" | "double");
    if !cpp::is_identifier(name) || is_type {
        let message = format!("`{name}` cannot be the name of a method");
        mistakes.push(Mistake::new(method.place.field("name"), message).help(help));
    } else if !method.is_rust && method.return_type.trim_ascii().is_empty() {
        let mistake = Mistake::new(method.return_type.place, format!("`{name}` has no type"));
        mistakes.push(mistake.help("write `void` if it returns nothing"));
    }
    let named = method.arguments.iter().filter(|argument| !argument.name.is_empty());
    for (first, second) in duplicates(named, |argument| &argument.name) {
        let message = format!("`{name}` has two arguments named `{}`", second.name);
        mistakes.push(
            Mistake::new(second.ty.place, message).related(first.ty.place, "this is the first"),
        );
    }
}

fn signature(method: &Method) -> String {
    method
        .arguments
        .iter()
        .fold(method.name.clone(), |all, argument| all + ";" + argument.ty.trim())
}

/// A select is read through its operands. An op that means to do without one says so.
pub(super) fn check_select(op: &Op, mistakes: &mut Vec<Mistake>) {
    for listed in &op.traits {
        let used = listed.as_interface();
        let Some(used) = used.filter(|used| used.interface.name == "mlir::SelectLikeOpInterface")
        else {
            continue;
        };
        for method in &used.interface.methods {
            let operand = method.name.trim_start_matches("get").to_snake_case();
            let is_meant = used.overridden.iter().any(|name| name.value == method.name)
                || cpp::after_function(&op.extra_declaration, &method.name).is_some();
            let mut singles = op.operands.iter().filter(|value| value.arity == Arity::Single);
            if is_meant || singles.any(|value| value.name.to_snake_case() == operand) {
                continue;
            }
            let message = format!(
                "`{}` claims `SelectLikeOpInterface`, but has no single operand `${operand}`",
                op.name
            );
            let mut mistake = Mistake::new(listed.place, message);
            let near = did_you_mean(&operand, op.operands.iter().map(|value| &*value.name));
            if let Some(near) = op.operands.iter().find(|value| Some(&*value.name) == near) {
                mistake = mistake.related(near.place, format!("did you mean `${operand}` here?"));
            }
            mistakes.push(mistake.help(format!(
                "add the operand, or write the method in Rust and list it: \
                 `DeclareOpInterfaceMethods<SelectLikeOpInterface, [\"{}\"]>`",
                method.name
            )));
        }
    }
}

/// Checks what the verifiers of the core's interfaces ask of every instance.
pub(super) fn check_needs(op: &Op, mistakes: &mut Vec<Mistake>) {
    for listed in &op.traits {
        let Some(used) = listed.as_interface().filter(|used| used.interface.is_core) else {
            continue;
        };
        let need = match &*used.interface.class_name {
            "CastOpInterface" if op.results.is_empty() => "an op with a result",
            "FunctionOpInterface" if op.regions.len() != 1 => "an op with exactly one region",
            "SymbolOpInterface" if let Some(need) = symbol_need(op, used) => need,
            "SymbolOpInterface"
                if !op.has_custom_assembly_format && op.find("sym_name").is_none() =>
            {
                let message = format!("`{}` is a symbol, but declares no `$sym_name`", op.name);
                mistakes.push(
                    Mistake::new(listed.place, message)
                        .help("add `SymbolNameAttr:$sym_name`")
                        .warning(),
                );
                continue;
            }
            _ => continue,
        };
        mistakes.push(Mistake::new(listed.place, format!("{} needs {need}", name_of(listed))));
    }
}

fn symbol_need(op: &Op, used: &InterfaceUse) -> Option<&'static str> {
    let attr = |name: &str| op.attributes.iter().find(|it| it.name == name)?.as_attr();
    let is_string = |class| matches!(class, "StringAttr" | "Attribute");
    let is_optional = || {
        let mut methods = used.interface.methods.iter();
        methods
            .any(|it| it.name == "isOptionalSymbol" && op.method_source(used, it).is_hand_written())
    };
    match attr("sym_name") {
        Some(name) if !is_string(cpp::unqualified(&name.storage_type)) => {
            Some("`$sym_name` to be a `SymbolNameAttr`")
        }
        _ if op.results.iter().any(|result| result.arity == Arity::Single) && !is_optional() => {
            Some("an op without results")
        }
        _ => None,
    }
}

/// Checks the interfaces among the traits of a definition of the kind `kind`.
pub(super) fn check_uses(traits: &[Rc<Trait>], kind: InterfaceKind, mistakes: &mut Vec<Mistake>) {
    for listed in traits {
        let Some(used) = listed.as_interface() else { continue };
        let interface = &used.interface;
        if interface.kind != kind {
            let (name, other) = (&interface.class_name, plural(interface.kind));
            let message = format!("`{name}` is an interface for {other}, not for {}", plural(kind));
            mistakes.push(Mistake::new(listed.place, message));
        }
        // MLIR ignores a name that matches nothing, and dialects in use rely on that. One that is
        // nearly a method's would leave the default in force unnoticed.
        for name in &used.overridden {
            let all = traits.iter().filter_map(|listed| listed.as_interface());
            let mut known = all.flat_map(|used| &used.interface.methods);
            if known.all(|method| method.name != name.value) {
                let message = format!("`{}` has no method `{name}`", interface.class_name);
                let methods = interface.methods.iter().map(|method| &*method.name);
                let mistake = Mistake::new(name.place, message).suggest(name, methods).warning();
                mistakes.extend(Some(mistake).filter(|mistake| !mistake.help.is_empty()));
            }
        }
    }
}
