//! Checks the ops that other definitions name.

use opsmith_schema::{DialectDesc, OpDesc, OpRef, OpTrait};
use opsmith_tablegen::did_you_mean;
use rustc_hash::FxHashMap;

use crate::model::{Entity, InterfaceKind, Model, Op, Pass, PassTarget, Place};
use crate::{Mistake, cpp, words};

/// What an op is named as.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Parent,
    Terminator,
}

impl Role {
    fn suits(self, op: &Op) -> bool {
        match self {
            Self::Parent => !op.regions.is_empty(),
            Self::Terminator => op.has_trait("IsTerminator"),
        }
    }
}

/// The mistake in naming `class` inside `namespace`, where no op of the file has it.
///
/// Another file may define the op, so this is an error only with more to go by.
pub(crate) fn unknown_op(
    model: &Model,
    namespace: &str,
    class: &str,
    role: Role,
    place: Place,
) -> Option<Mistake> {
    let name = cpp::unqualified(class);
    let mistake = Mistake::new(place, format!("there is no op of the class `{class}`"));
    if let Some(meant) = model.ops.iter().find(|op| op.header.record == class || op.name == class) {
        return Some(mistake.help(format!("did you mean `{}`?", meant.class_name)));
    }
    if !cpp::is_identifier(name) {
        return Some(mistake.help("name an op by its class, as in `func::FuncOp`"));
    }
    if model.is_partial || !cpp::qualify(namespace, name).ends_with(class) {
        return None;
    }
    let suitable = || model.ops.iter().filter(|op| role.suits(op)).map(|op| &*op.class_name);
    let is_meant =
        |meant: &&str| words::is_slip(name, meant) || meant.strip_suffix("Op") == Some(name);
    if let Some(meant) = suitable().find(is_meant) {
        return Some(mistake.help(format!("did you mean `{meant}`?")));
    }
    let near = did_you_mean(name, suitable());
    if name != class && near.is_none() {
        return None;
    }
    let help = "if another file defines it, include that or write the class with its namespace";
    let mistake = mistake.suggest(name, near).help(help);
    // A file that declares its dialect itself is not one of several that share it.
    let is_whole = model.dialect.as_ref().is_some_and(|dialect| dialect.is_in_root_file);
    Some(if is_whole && name == class { mistake } else { mistake.warning() })
}

/// The ops of a dialect, by their full names.
type Ops<'m> = FxHashMap<&'m str, (&'m Op, &'m OpDesc)>;

/// Checks that each op that is named can be what it is named as.
pub(crate) fn references(model: &Model, desc: &DialectDesc, mistakes: &mut Vec<Mistake>) {
    let names_op =
        |listed: &OpTrait| matches!(listed, OpTrait::HasParent(_) | OpTrait::ImplicitTerminator(_));
    let all = || model.ops.iter().zip(&desc.ops);
    let mut ops = None;
    for (op, own) in all().filter(|(_, own)| own.traits.iter().any(names_op)) {
        let ops = ops.get_or_insert_with(|| all().map(|both| (&*both.0.name, both)).collect());
        let found = check_parents(op, own, ops).or_else(|| check_terminator(op, own, ops));
        mistakes.extend(found.map(|mistake| mistake.within(op.header.place)));
    }
    for pass in &model.passes {
        mistakes.extend(check_target(model, pass));
    }
}

fn parent_lists(desc: &OpDesc) -> impl Iterator<Item = &[OpRef]> {
    desc.traits.iter().filter_map(|listed| match listed {
        OpTrait::HasParent(parents) => Some(&parents[..]),
        _ => None,
    })
}

/// Where the op lists the native trait `class` for the last time.
fn place_of(op: &Op, class: &str) -> Place {
    let listed =
        op.traits.iter().rfind(|it| it.as_native().is_some_and(|native| native.name == class));
    listed.map_or(op.header.place, |listed| listed.place)
}

fn may_be(parent: &OpRef, name: &str) -> bool {
    !matches!(parent, OpRef::Name(known) if known != name)
}

fn check_parents(op: &Op, desc: &OpDesc, ops: &Ops<'_>) -> Option<Mistake> {
    let mistake = |message| Mistake::new(place_of(op, "HasParent"), message);
    for parents in parent_lists(desc) {
        let known = parents.iter().map(|parent| ops.get(parent.as_str()));
        if known.clone().all(|parent| parent.is_some_and(|(parent, _)| !Role::Parent.suits(parent)))
        {
            let (parent, _) = known.flatten().next()?;
            let message = format!("`{}` has no region, so it cannot be a parent", parent.name);
            return Some(mistake(message).related(parent.header.place, "it is defined here"));
        }
    }
    let is_shared = |parent: &OpRef| match parent {
        OpRef::Name(name) => parent_lists(desc).all(|list| list.iter().any(|it| may_be(it, name))),
        OpRef::Class(_) => true,
    };
    (!parent_lists(desc).next()?.iter().any(is_shared)).then(|| {
        mistake(format!("no op is the parent that each of these traits of `{}` asks for", op.name))
            .help("to allow any of several parents, use one `ParentOneOf`")
    })
}

fn check_terminator(op: &Op, desc: &OpDesc, ops: &Ops<'_>) -> Option<Mistake> {
    let (terminator, its_desc) = desc.traits.iter().find_map(|listed| match listed {
        OpTrait::ImplicitTerminator(terminator) => ops.get(terminator.as_str()),
        _ => None,
    })?;
    let (own, name) = (&op.name, &terminator.name);
    let place = place_of(op, "SingleBlockImplicitTerminator");
    let (message, help) = if op.regions.is_empty() {
        return Some(
            Mistake::new(place, format!("`{own}` has no region for `{name}` to end")).warning(),
        );
    } else if !Role::Terminator.suits(terminator) && !op.has_trait("NoTerminator") {
        (format!("`{name}` is not a terminator"), "give it the trait `Terminator`".to_owned())
    } else if parent_lists(its_desc).any(|list| !list.iter().any(|parent| may_be(parent, own))) {
        let help = format!("add `{}` to its parents, with `ParentOneOf`", op.class_name);
        (format!("`{name}` does not allow `{own}` as its parent"), help)
    } else {
        return None;
    };
    let mistake = Mistake::new(place, message);
    Some(mistake.related(terminator.header.place, "it is defined here").help(help))
}

fn check_target(model: &Model, pass: &Pass) -> Option<Mistake> {
    let (place, namespace) = (pass.header.place, model.cpp_namespace());
    let name = match &pass.target {
        PassTarget::Any => return None,
        PassTarget::Named(name) => name.clone(),
        PassTarget::Class(class) => match model.resolve(class, namespace) {
            Some(Entity::Op(op)) => op.name.clone(),
            Some(Entity::Interface(interface)) if interface.kind == InterfaceKind::Op => {
                let mistake = Mistake::new(place, format!("`{class}` is an interface, not an op"));
                return Some(mistake.help("derive the pass from `InterfacePass`"));
            }
            // A pass is not in its dialect's namespace, so a bare name may be any dialect's.
            _ if !class.contains("::") => return None,
            _ => return unknown_op(model, namespace, class, Role::Parent, place),
        },
        PassTarget::Interface(class) => {
            return matches!(model.resolve(class, namespace)?, Entity::Op(_)).then(|| {
                Mistake::new(place, format!("`{class}` is an op, not an interface"))
                    .help("derive the pass from `Pass`")
            });
        }
    };
    let Some(op) = model.ops.iter().find(|op| op.name == name) else {
        let meant = model
            .ops
            .iter()
            .find(|op| Role::Parent.suits(op) && words::is_slip(&name, &op.name))?;
        let mistake = Mistake::new(place, format!("there is no op `{name}`"));
        return Some(mistake.help(format!("did you mean `{}`?", meant.name)));
    };
    (!op.has_trait("IsIsolatedFromAbove")).then(|| {
        Mistake::new(place, format!("a pass cannot run on `{name}`, which is not isolated"))
            .related(op.header.place, "it is defined here")
            .help("give it the trait `IsolatedFromAbove`, or run the pass on an op around it")
    })
}
