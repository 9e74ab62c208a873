//! Meets the methods of an interface with generated accessors.

use super::cpp_body::integer;
use super::signature::Signature;
use crate::names;
use crate::op::Accessor;
use crate::types::{ATTRIBUTE, STRING, TYPE, list_of, vec_of};

/// The expression by which an accessor of `owner` meets the method for `subject`, if one does.
pub fn call(
    signature: &Signature<'_>,
    owner: &str,
    subject: &str,
    accessors: &[Accessor],
) -> Option<String> {
    let own = names::method(&signature.name);
    let wanted = [Some(&own), signature.forwards_to.as_ref()].into_iter().flatten();
    // Where a getter gives the attribute itself, there is no second one that ends in `_attr`.
    let names = wanted.flat_map(|name| [name.as_str(), name.strip_suffix("_attr").unwrap_or(name)]);
    let convert = |value: &str, from: &str, to: &str| match signature.method.is_rust {
        true => Some(into(value, to)),
        false => convert(value, from, &to.replace("'ir ", "")),
    };
    let mut found =
        names.filter_map(|name| accessors.iter().find(|accessor| accessor.name == name));
    found.find_map(|accessor| {
        let function = format!("{owner}::{}", names::escaped(&accessor.name));
        match (&signature.parameters[..], &*signature.result) {
            _ if signature.is_static => None,
            ([(ir, ir_type), (value, ty)], "")
                if accessor.is_setter && ir_type.starts_with("&mut") =>
            {
                Some(format!(
                    "{function}({subject}, {ir}, {})",
                    convert(&names::escaped(value), ty, &accessor.ty)?
                ))
            }
            ([(ir, _)], result) if !accessor.is_setter && !result.is_empty() => {
                convert(&format!("{function}({subject}, {ir})"), &accessor.ty, result)
            }
            _ => None,
        }
    })
}

/// `value`, of the type `from`, as a `to`, where C++ would convert it too.
fn convert(value: &str, from: &str, to: &str) -> Option<String> {
    fn optional(ty: &str) -> Option<&str> {
        ty.strip_prefix("::core::option::Option<")?.strip_suffix('>')
    }
    let element = from.strip_prefix("&[").and_then(|rest| rest.strip_suffix(']'));
    let is_view = |suffix| from.ends_with(suffix) && !from.contains('<');
    Some(match (optional(from), optional(to)) {
        _ if from == to => value.to_owned(),
        (Some(from), Some(to)) => format!("{value}.map(|value| {})", convert("value", from, to)?),
        (None, Some(to)) => format!("::core::option::Option::Some({})", convert(value, from, to)?),
        _ if integer(from).and(integer(to)).is_some() => format!("{value} as {to}"),
        _ if element.is_some_and(|element| vec_of(element) == to) => format!("{value}.to_vec()"),
        _ if list_of(from) == to => format!("::opsmith::List::from_slice(&[{value}])"),
        _ if (from, to) == ("&str", STRING)
            || (to == ATTRIBUTE && is_view("Attr"))
            || (to == TYPE && is_view("Type")) =>
        {
            into(value, to)
        }
        _ => return None,
    })
}

/// It names the type, since a setter that takes several would leave that open.
fn into(value: &str, to: &str) -> String {
    format!("::core::convert::Into::<{to}>::into({value})")
}
