//! Checks enums.

use super::duplicates;
use crate::model::Enum;
use crate::{Mistake, cpp};

pub(super) fn check(info: &Enum, mistakes: &mut Vec<Mistake>) {
    let name = &info.class_name;
    let place = info.header.place;
    if !name.is_empty() && !cpp::is_identifier(name) {
        let message = format!("`{name}` cannot be the name of an enum");
        mistakes.push(Mistake::new(place.field("className"), message).help(IDENTIFIER_HELP));
    }
    if info.cases.is_empty() {
        mistakes.push(Mistake::new(
            place.field("enumerants"),
            format!("the enum `{name}` has no cases"),
        ));
    }
    if let Some(bits) =
        info.bits.as_ref().filter(|bits| !matches!(bits.separator.trim(), "|" | ","))
    {
        let message = format!("`{}` cannot separate flags", bits.separator);
        let help = "use `|` or `,`, with or without spaces";
        mistakes.push(Mistake::new(place.field("separator"), message).help(help));
    }
    for case in info.cases.iter().filter(|case| !is_symbol(&case.symbol)) {
        let message = format!("`{}` cannot be the name of a case", case.symbol);
        let help = format!("{IDENTIFIER_HELP}; its text in the IR is a separate argument");
        mistakes.push(Mistake::new(case.place.field("symbol"), message).help(help));
    }
    let separator = info.bits.as_ref().and_then(|bits| bits.separator.trim().chars().next());
    for case in
        info.cases.iter().filter(|case| separator.is_some_and(|it| case.spelling.contains(it)))
    {
        let message = format!("`{}` would be read as two flags", case.spelling);
        mistakes.push(Mistake::new(case.place.field("str"), message));
    }
    check_repeats(info, mistakes);
}

/// Reports each case for the first way in which it repeats another.
fn check_repeats(info: &Enum, mistakes: &mut Vec<Mistake>) {
    let cases = || info.cases.iter().enumerate();
    // A group of flags may be another name for the same bits.
    let plain = cases().filter(|(_, case)| !case.is_group);
    let repeats = [
        ("symbol", duplicates(cases(), |(_, case)| &case.symbol)),
        ("str", duplicates(cases(), |(_, case)| &case.spelling)),
        ("value", duplicates(plain, |(_, case)| case.value.to_string())),
    ];
    let mut is_reported = vec![false; info.cases.len()];
    for (field, pairs) in repeats {
        for ((_, first), (index, second)) in pairs {
            if std::mem::replace(&mut is_reported[index], true) {
                continue;
            }
            let likeness = match field {
                "symbol" => format!("named `{}`", second.symbol),
                "str" => format!("written `{}`", second.spelling),
                _ => format!("with the value {}", second.value),
            };
            let message = format!("the enum `{}` has two cases {likeness}", info.class_name);
            let mut mistake = Mistake::new(second.place.field(field), message)
                .related(first.place, format!("`{}` is the first", first.symbol));
            // Two names for one flag do work, and MLIR's own dialects have them.
            mistake.is_warning = field == "value" && info.bits.is_some();
            mistakes.push(mistake);
        }
    }
}

const IDENTIFIER_HELP: &str = "use letters, digits and `_`";

/// A case may start with a digit, as `1D` does.
fn is_symbol(name: &str) -> bool {
    !name.is_empty() && cpp::is_identifier(&format!("_{name}"))
}
