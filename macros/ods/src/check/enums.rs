//! Checks enums.

use super::duplicates;
use crate::model::{Enum, EnumCase};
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

    // A case is reported for the first way in which it repeats another.
    let mut reported = Vec::new();
    let mut report = |pairs: Vec<(&EnumCase, &EnumCase)>,
                      field,
                      say: &dyn Fn(&EnumCase) -> String| {
        for (first, second) in pairs {
            if !reported.contains(&second.place) {
                reported.push(second.place);
                let message = format!("the enum `{name}` has {}", say(second));
                let label = format!("`{}` is the first", first.symbol);
                mistakes.push(
                    Mistake::new(second.place.field(field), message).related(first.place, label),
                );
            }
        }
    };
    let cases = &info.cases;
    report(duplicates(cases, |case| &case.symbol), "symbol", &|case| {
        format!("two cases named `{}`", case.symbol)
    });
    report(duplicates(cases, |case| &case.spelling), "str", &|case| {
        format!("two cases written `{}`", case.spelling)
    });
    // A mask may be another name for the same bits.
    let plain = cases.iter().filter(|case| !case.is_mask);
    report(duplicates(plain, |case| case.value), "value", &|case| {
        format!("two cases with the value {}", case.value)
    });
}

const IDENTIFIER_HELP: &str = "use letters, digits and `_`";

/// A case may start with a digit, as `1D` does.
fn is_symbol(name: &str) -> bool {
    !name.is_empty() && cpp::is_identifier(&format!("_{name}"))
}
