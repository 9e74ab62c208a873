//! Checks the C++ type of a parameter. One that is unknown counts as the dialect's own, so a slip
//! would pass unnoticed.

use crate::model::{Model, Parameter};
use crate::predicate::builtin_class_names;
use crate::{Mistake, cpp, words};

/// Rust's name for a type, and C++'s.
#[rustfmt::skip]
const SCALARS: [(&str, &str); 13] = [
    ("i8", "int8_t"), ("i16", "int16_t"), ("i32", "int32_t"), ("i64", "int64_t"),
    ("u8", "uint8_t"), ("u16", "uint16_t"), ("u32", "unsigned"), ("u64", "uint64_t"),
    ("usize", "size_t"), ("f32", "float"), ("f64", "double"),
    ("String", "std::string"), ("&str", "::llvm::StringRef"),
];

pub(super) fn check(model: &Model, parameter: &Parameter) -> Option<Mistake> {
    let (ty, place) = (cpp::bare(&parameter.cpp_type), parameter.place.value());
    if parameter.type_constraint.as_ref().is_some_and(|constraint| constraint.element.is_some()) {
        let message = "a parameter cannot be `Variadic` or `Optional`";
        return Some(
            Mistake::new(place, message).help("use `ArrayRefParameter` or `OptionalParameter`"),
        );
    }
    if ty.matches('<').count() != ty.matches('>').count() {
        return Some(Mistake::new(place, format!("`{ty}` has a bracket without a partner")));
    }
    let ty = cpp::bare(cpp::optional_of(ty).or_else(|| cpp::element_of(ty)).unwrap_or(ty));
    let unknown = |meant: &str| {
        Mistake::new(place, format!("`{ty}` is not a known C++ type"))
            .help(format!("did you mean `{meant}`?"))
    };
    if let Some(name) = ty.strip_prefix("mlir::") {
        if name.contains(':') || builtin_class_names().any(|known| known == name) {
            return None;
        }
        // MLIR has more classes than the vocabulary, some of which differ only in a prefix or a width.
        let is_meant = |known: &&str| {
            words::is_slip(name, known)
                && name.get(..1) == known.get(..1)
                && !name.contains(|c: char| c.is_ascii_digit())
        };
        let meant = builtin_class_names().find(is_meant)?;
        return model.resolve(ty, "").is_none().then(|| unknown(meant));
    }
    if ty.contains(':') || cpp::integer(ty).is_some() || matches!(ty, "bool" | "float" | "double") {
        return None;
    }
    let mut meanings = SCALARS.iter().map(|&(_, meant)| meant);
    let is_word = ty.len() > "uint".len() && ty.bytes().all(|byte| byte.is_ascii_lowercase());
    let mistake = match meanings.find(|meant| is_word && words::is_slip(ty, meant)) {
        Some(meant) => unknown(meant),
        // A dialect's C++ may have an alias of such a name.
        None => unknown(SCALARS.iter().find(|(rust, _)| *rust == ty)?.1).warning(),
    };
    model.resolve(ty, &parameter.cpp_namespace).is_none().then_some(mistake)
}
