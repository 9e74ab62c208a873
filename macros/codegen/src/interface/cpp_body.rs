//! The C++ bodies of methods that are simple enough to carry over.

use opsmith_ods::cpp;

use crate::names;

/// C++ statements without comments and the spaces around them.
pub fn statements(body: &str) -> String {
    let lines = body.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    lines.collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// The Rust for a body that only returns a constant of the Rust type `result`.
pub fn constant(body: &str, result: &str) -> Option<String> {
    if result.is_empty() {
        return matches!(body, "" | "return;").then(String::new);
    }
    let value = body.strip_prefix("return")?.strip_suffix(';')?.trim();
    let outer = cpp::unqualified(result.split('<').next()?);
    match cpp::unqualified(value) {
        "true" | "false" if result == "bool" => Some(value.to_owned()),
        "{}" | "nullopt" | "nullptr" if matches!(outer, "Option" | "Vec" | "List") => {
            Some("::core::default::Default::default()".to_owned())
        }
        "success()" if result == "::opsmith::Result<()>" => {
            Some("::core::result::Result::Ok(())".to_owned())
        }
        _ if result.starts_with('&') && result.ends_with(" str") => {
            let text = value.strip_prefix('"')?.strip_suffix('"')?;
            (!text.contains(['"', '\\'])).then(|| format!("{text:?}"))
        }
        _ => {
            // A leading zero would be octal.
            let number = value.parse::<i64>().ok().filter(|number| number.to_string() == value)?;
            let (width, signed) = integer(result)?;
            let range =
                if signed { -(1 << (width - 1))..1 << (width - 1) } else { 0..1_i128 << width };
            range.contains(&number.into()).then(|| value.to_owned())
        }
    }
}

/// Whether the body is `return failure();`.
pub fn only_fails(body: &str) -> bool {
    let value = body.strip_prefix("return").and_then(|rest| rest.strip_suffix(';'));
    value.is_some_and(|value| cpp::unqualified(value.trim()) == "failure()")
}

/// The least width of a Rust integer type, and whether it is signed.
pub fn integer(ty: &str) -> Option<(u32, bool)> {
    let width = ty.strip_prefix(['i', 'u'])?;
    Some((
        if width == "size" { 16 } else { width.parse().ok().filter(|&width| width <= 64)? },
        ty.starts_with('i'),
    ))
}

/// `lhs` for `return $_op.getLhs();`, also where the op is first given a name.
pub fn forwarded_getter(body: &str) -> Option<String> {
    let (before, returned) = body.strip_suffix("();")?.rsplit_once("return ")?;
    let (subject, getter) = returned.rsplit_once('.')?;
    let is_own = |subject: &str| {
        let subject = subject.trim().trim_start_matches("::").trim_start_matches("llvm::");
        matches!(subject, "$_op" | "$_type" | "$_attr" | "cast<ConcreteOp>(this->getOperation())")
    };
    let is_subject =
        match before.trim().strip_suffix(';').and_then(|binding| binding.split_once('=')) {
            Some((variable, value)) => {
                is_own(value) && variable.split_whitespace().skip(1).eq([subject])
            }
            None => before.is_empty() && is_own(subject),
        };
    (is_subject && cpp::is_identifier(getter)).then(|| names::method(getter))
}
