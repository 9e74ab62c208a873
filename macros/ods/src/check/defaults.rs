//! Finds the defaults that are written in another language than C++.
//!
//! To the compiler of predicates an unknown name is a constant of the dialect's own, and so a hook.

use crate::model::{AttrConstraint, Entity, Model};
use crate::{Mistake, cpp};

pub(super) fn check(model: &Model, attr: &AttrConstraint, namespace: &str) -> Option<Mistake> {
    let default = attr.default_value.as_ref()?;
    let text = default.trim_ascii();
    let wrong = |help: String| {
        let message = format!("`{text}` is not a C++ value for this attribute");
        Some(Mistake::new(default.place, message).help(help))
    };
    if matches!(text, "True" | "False") {
        return wrong(format!("write `{}`", text.to_lowercase()));
    }
    if let Some(items) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return wrong(format!("write a list in braces: `{{{items}}}`"));
    }
    if let Some(info) = &attr.enum_info {
        let own = &info.class_name;
        if let Some(case) =
            info.cases.iter().find(|case| case.symbol == text || case.spelling == text)
            && cpp::is_identifier(text)
        {
            return wrong(format!("write `{own}::{}`", case.symbol));
        }
        if let Some((class, _)) =
            text.rsplit_once("::").filter(|(class, _)| cpp::unqualified(class) != own)
            && class.split("::").all(|name| name.is_empty() || cpp::is_identifier(name))
            && let Some(Entity::Enum(_)) = model.resolve(class, namespace)
        {
            return wrong(format!("write a case of `{own}`"));
        }
    }
    if cpp::is_identifier(text) && attr.storage_type.ends_with("StringAttr") && text != "nullptr" {
        let message = format!("`{text}` is read as the name of a C++ constant");
        let help = "for the text itself, use `DefaultValuedStrAttr`, which adds the quotes";
        return Some(Mistake::new(default.place, message).help(help).warning());
    }
    None
}
