//! Takes C++ names and types apart.

/// A C++ type without `const`, `&` and a leading `::`.
pub fn bare(ty: &str) -> &str {
    // This is asked often, in unoptimised code, where a search of a string is slow to start.
    let ty = ty.trim_ascii();
    match ty.as_bytes() {
        [.., b'&'] => bare(ty.trim_end_matches(|c: char| c == '&' || c.is_whitespace())),
        [b'c', b'o', b'n', b's', b't', b' ', ..] => without_root(ty["const ".len()..].trim_ascii()),
        _ => without_root(ty),
    }
}

fn without_root(name: &str) -> &str {
    if let [b':', b':', ..] = name.as_bytes() { &name[2..] } else { name }
}

/// The last segment of a qualified name.
pub fn unqualified(name: &str) -> &str {
    name.rfind(':').map_or(name, |colon| &name[colon + 1..])
}

/// `namespace::name`, without a leading `::`.
pub fn qualify(namespace: &str, name: &str) -> String {
    match bare(namespace) {
        "" => name.to_owned(),
        namespace => [namespace, name].join("::"),
    }
}

/// The unqualified name of a template and its arguments: `ArrayRef` and `int` for
/// `llvm::ArrayRef<int>`.
pub fn template(ty: &str) -> Option<(&str, Vec<&str>)> {
    let (name, rest) = ty.split_once('<')?;
    Some((unqualified(name.trim()), split_arguments(&rest[..rest.rfind('>')?])))
}

/// The parts of `list` between the commas that are outside all brackets.
fn split_arguments(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let at_top_comma = |c| {
        match c {
            '<' | '(' | '{' | '[' => depth += 1,
            '>' | ')' | '}' | ']' => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0
    };
    list.split(at_top_comma).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// `T` of `std::optional<T>`.
pub fn optional_of(ty: &str) -> Option<&str> {
    let (name, arguments) = template(ty)?;
    arguments.first().copied().filter(|_| name == "optional")
}

/// `T` of `ArrayRef<T>` and of the other sequences.
pub fn element_of(ty: &str) -> Option<&str> {
    let (name, arguments) = template(ty)?;
    let is_sequence = matches!(name, "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector");
    arguments.first().copied().filter(|_| is_sequence)
}

/// The width of an integer type, and whether it is signed.
pub fn integer(ty: &str) -> Option<(u32, bool)> {
    Some(match unqualified(bare(ty)) {
        "char" | "signed char" | "int8_t" => (8, true),
        "unsigned char" | "uint8_t" => (8, false),
        "short" | "int16_t" => (16, true),
        "unsigned short" | "uint16_t" => (16, false),
        "int" | "int32_t" => (32, true),
        "unsigned" | "unsigned int" | "uint32_t" => (32, false),
        "long" | "long long" | "int64_t" | "ssize_t" | "ptrdiff_t" => (64, true),
        "unsigned long" | "unsigned long long" | "uint64_t" | "size_t" => (64, false),
        _ => return None,
    })
}

/// Whether `name` can name something in C++.
pub fn is_identifier(name: &str) -> bool {
    name.bytes().next().is_some_and(|first| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// What follows the name of the function `name` where `code` declares, defines or calls it.
pub(crate) fn after_function<'c>(code: &'c str, name: &str) -> Option<&'c str> {
    code.match_indices(name).find_map(|(at, _)| {
        let starts_word = !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let line = code[..at].rsplit('\n').next().unwrap_or_default();
        let rest = code[at + name.len()..].trim_start();
        (starts_word && rest.starts_with('(') && !line.contains("//")).then_some(rest)
    })
}
