//! Checks types and attributes.

use super::{duplicates, interface, op, parameters, traits};
use crate::model::{Builder, Def, DefKind, InterfaceKind, Model};
use crate::words::{KEYWORD_HELP, is_keyword};
use crate::{Mistake, cpp};

pub(super) fn check(model: &Model, def: &Def, mistakes: &mut Vec<Mistake>) {
    let (place, record) = (def.header.place, &def.header.record);
    if !cpp::is_identifier(&def.class_name) {
        let message = format!("`{}` cannot be the name of a class", def.class_name);
        let help = "use letters, digits and `_`; the text in the IR goes in `mnemonic`";
        mistakes.push(Mistake::new(place.field("cppClassName"), message).help(help));
    }
    check_syntax(def, mistakes);
    for (first, second) in duplicates(&def.parameters, |parameter| &parameter.name) {
        let message = format!("`{record}` has two parameters named `{}`", second.name);
        mistakes
            .push(Mistake::new(second.place, message).related(first.place, "this is the first"));
    }
    mistakes.extend(def.parameters.iter().filter_map(|it| parameters::check(model, it)));
    let mut self_types = def.parameters.iter().filter(|parameter| parameter.is_self_type);
    let extra = self_types.nth(usize::from(def.kind == DefKind::Attr));
    mistakes.extend(extra.map(|parameter| {
        match def.kind {
            DefKind::Type => {
                Mistake::new(parameter.place.value(), "a type cannot have a self type")
                    .help("declare the parameter as `\"::mlir::Type\"`")
            }
            DefKind::Attr => {
                Mistake::new(parameter.place.value(), "an attribute has only one self type")
            }
        }
    }));
    let kind = if def.kind == DefKind::Type { InterfaceKind::Type } else { InterfaceKind::Attr };
    interface::check_uses(&def.traits, kind, mistakes);
    for listed in &def.traits {
        let owners = match (listed.as_native().map(|native| &*native.cpp_namespace), def.kind) {
            (Some("::mlir::OpTrait"), _) => "ops",
            (Some("::mlir::TypeTrait"), DefKind::Attr) => "types",
            (Some("::mlir::AttributeTrait"), DefKind::Type) => "attributes",
            _ => continue,
        };
        let message =
            format!("{} is a trait of {owners}, and means nothing here", traits::name_of(listed));
        mistakes.push(Mistake::new(listed.place, message).warning());
    }
    op::check_builders(&def.builders, mistakes);
    let types = |builder: &Builder| -> bool {
        let own = def.parameters.iter().map(|parameter| &parameter.cpp_type);
        builder.parameters.iter().map(|parameter| &parameter.cpp_type).eq(own)
    };
    let has_default = !def.skips_default_builders && !def.parameters.is_empty();
    for builder in def.builders.iter().filter(|it| has_default && !it.infers_context && types(it)) {
        let mistake =
            Mistake::new(builder.place, "this builder takes the same types as the default one");
        mistakes.push(mistake.help("remove it, or set `skipDefaultBuilders`"));
    }
    for builder in &def.builders {
        let unnamed = builder.parameters.iter().position(|parameter| parameter.name.is_empty());
        mistakes.extend(unnamed.map(|index| {
            let place = builder.place.field("dagParams").item(index);
            Mistake::new(place, "this parameter of the builder has no name")
                .help("add `:$name` after its type")
        }));
    }
}

fn check_syntax(def: &Def, mistakes: &mut Vec<Mistake>) {
    let (place, record) = (def.header.place, &def.header.record);
    let custom = def.has_custom_assembly_format.then(|| place.field("hasCustomAssemblyFormat"));
    let declared = def.assembly_format.as_ref().map(|format| format.place);
    if let (Some(custom), Some(declared)) = (custom, declared) {
        let message = format!("`{record}` has both `assemblyFormat` and `hasCustomAssemblyFormat`");
        let mistake = Mistake::new(custom, message).related(declared, "the format is here");
        mistakes.push(mistake.help("keep one of them"));
    }
    match (&def.mnemonic, declared.or(custom)) {
        (None, Some(syntax)) => mistakes.push(
            Mistake::new(syntax, format!("`{record}` has a syntax but no mnemonic to start it"))
                .help("add `let mnemonic = \"...\";`"),
        ),
        (Some(mnemonic), None) if !def.parameters.is_empty() => mistakes.push(
            Mistake::new(mnemonic.place, format!("`{record}` has a mnemonic but no syntax for its parameters"))
                .help("add an `assemblyFormat`, such as \"`<` params `>`\", or set `hasCustomAssemblyFormat`"),
        ),
        _ => {}
    }
    if let Some(mnemonic) =
        def.mnemonic.as_ref().filter(|text| !text.is_empty() && !is_keyword(text))
    {
        let message = format!("`{mnemonic}` cannot be a mnemonic");
        mistakes.push(Mistake::new(mnemonic.place, message).help(KEYWORD_HELP));
    }
}
