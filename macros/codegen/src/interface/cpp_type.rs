//! The Rust types for the C++ ones that are common in the methods of interfaces.

use opsmith_ods::cpp;
use opsmith_ods::model::{DefKind, Entity};

use crate::scope::Scope;
use crate::types::{BLOCK, OP, REGION, STRING, TYPE, VALUE, list_of, option_of, result_of, vec_of};

/// Templates nested deeper than this count as an unknown type.
const MAX_NESTING: usize = 8;

/// An argument may borrow, and a result owns what it holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Argument,
    Result,
}

/// The Rust type for `ty`, which is written inside `namespace`, if there is one.
pub fn translate(scope: &Scope<'_>, ty: &str, namespace: &str, role: Role) -> Option<String> {
    if ty.matches('<').count() > MAX_NESTING {
        return None;
    }
    let is_output = ty.trim_end().ends_with('&') && !ty.trim_start().starts_with("const ");
    let bare = cpp::bare(ty);
    let owned = |ty| translate(scope, ty, namespace, Role::Result);
    let sequence = |element: &str| match role {
        Role::Argument if is_output => format!("&mut {}", vec_of(element)),
        Role::Argument => format!("&[{element}]"),
        Role::Result if [VALUE, TYPE, REGION, BLOCK].contains(&element) => list_of(element),
        Role::Result => vec_of(element),
    };
    if let Some(pointee) = bare.strip_suffix('*') {
        let handle = handle(cpp::unqualified(pointee.trim()))?;
        return Some(if role == Role::Result { option_of(handle) } else { handle.to_owned() });
    }
    if let Some((template, arguments)) = cpp::template(bare) {
        // A pointer inside a list or an `optional` is never null.
        let inner = arguments.first()?.trim_end_matches(['*', ' ']);
        return match template {
            "optional" if !is_output => Some(option_of(&translate(scope, inner, namespace, role)?)),
            "FailureOr" => Some(result_of(&owned(inner)?)),
            "TypedValue" => Some(VALUE.to_owned()),
            "MutableArrayRef" => Some(sequence(&owned(inner)?)),
            _ => cpp::element_of(bare).and_then(|_| owned(inner)).map(|element| sequence(&element)),
        };
    }
    let name = cpp::unqualified(bare);
    if let Some(handle) = handle(name) {
        return Some(handle.to_owned());
    }
    let plain = match name {
        "bool" => "bool",
        "float" => "f32",
        "double" => "f64",
        "size_t" => "usize",
        "StringRef" | "StringLiteral" => "&str",
        "string" if role == Role::Argument => "&str",
        "string" => STRING,
        "LogicalResult" => "::opsmith::Result<()>",
        "APInt" => "::opsmith::attributes::ApInt",
        "APFloat" => "::opsmith::attributes::ApFloat",
        "OpFoldResult" => "::opsmith::FoldResult",
        "Value" | "BlockArgument" | "OpResult" => VALUE,
        "ValueRange" | "OperandRange" | "ResultRange" | "operand_range" | "result_range"
        | "BlockArgListType" => return Some(sequence(VALUE)),
        "TypeRange" => return Some(sequence(TYPE)),
        "RegionRange" => return Some(sequence(REGION)),
        "BlockRange" | "SuccessorRange" => return Some(sequence(BLOCK)),
        _ => &declared(scope, bare, namespace)?,
    };
    match role {
        Role::Argument if is_output && !plain.starts_with('&') => Some(format!("&mut {plain}")),
        Role::Argument if is_output => None,
        _ => Some(plain.to_owned()),
    }
}

/// What C++ passes by pointer or by reference.
fn handle(name: &str) -> Option<&'static str> {
    match name {
        "Operation" => Some(OP),
        "Region" => Some(REGION),
        "Block" => Some(BLOCK),
        "OpOperand" => Some("::opsmith::Use"),
        _ => None,
    }
}

fn declared(scope: &Scope<'_>, class: &str, namespace: &str) -> Option<String> {
    if let Some((width, signed)) = cpp::integer(class) {
        return Some(format!("{}{width}", if signed { 'i' } else { 'u' }));
    }
    match scope.model.resolve(class, namespace) {
        Some(Entity::Enum(info)) => scope.enum_path(&info),
        Some(Entity::Interface(info)) => scope.interface_path(&info),
        Some(Entity::Op(op)) if scope.model.ops.iter().any(|own| own.name == op.name) => {
            Some(crate::names::class(&op.class_name))
        }
        Some(Entity::Op(_)) => Some(OP.to_owned()),
        _ => [DefKind::Type, DefKind::Attr]
            .into_iter()
            .find_map(|kind| scope.view(class, namespace, kind)),
    }
}
