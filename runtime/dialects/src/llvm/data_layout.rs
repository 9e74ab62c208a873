//! Checks the string in `llvm.data_layout`: specifications with a `-` between them, whose sizes and
//! alignments are in bits.

use std::collections::HashSet;

type Checked<T = ()> = Result<T, String>;

/// Says what is first wrong with `layout`, in LLVM's words.
pub(super) fn check(layout: &str) -> Checked {
    if layout.is_empty() {
        return Ok(());
    }
    let mut space_names = HashSet::new();
    layout.split('-').try_for_each(|specification| {
        let mut letters = specification.chars();
        let kind = letters.next().ok_or("empty specification is not allowed")?;
        let rest = letters.as_str();
        match kind {
            'e' | 'E' => {
                require(rest.is_empty(), "malformed specification, must be just 'e' or 'E'")
            }
            'p' => pointer(rest, &mut space_names),
            'i' | 'f' | 'v' => primitive(kind, rest),
            'a' => aggregate(rest),
            'n' => match rest.strip_prefix('i') {
                Some(rest) => non_integral_spaces(rest),
                None => rest.split(':').try_for_each(|width| size(width, "size").map(drop)),
            },
            'S' if rest.is_empty() => Err(malformed("S<size>")),
            'S' => alignment(rest, "stack natural").map(drop),
            'F' => function_pointer(rest),
            'P' | 'A' | 'G' if rest.is_empty() => Err(malformed(&format!("{kind}<address space>"))),
            'P' | 'A' | 'G' => address_space(rest).map(drop),
            'm' => match rest.strip_prefix(':') {
                None | Some("") => Err(malformed("m:<mangling>")),
                Some("a" | "e" | "l" | "m" | "o" | "w" | "x") => Ok(()),
                Some(_) => Err("unknown mangling mode".into()),
            },
            // Obsolete, and so not read.
            's' => Ok(()),
            _ => Err(format!("unknown specifier '{kind}'")),
        }
    })
}

fn require(holds: bool, message: &str) -> Checked {
    if holds { Ok(()) } else { Err(message.into()) }
}

fn malformed(form: &str) -> String {
    format!("malformed specification, must be of the form \"{form}\"")
}

/// The value of `text`, if that is all digits and fits in `bits`.
fn number(text: &str, bits: u32) -> Option<u32> {
    text.parse().ok().filter(|value| value >> bits == 0 && !text.starts_with('+'))
}

fn component<'a>(text: &'a str, what: &str) -> Checked<&'a str> {
    if text.is_empty() { Err(format!("{what} component cannot be empty")) } else { Ok(text) }
}

fn size(text: &str, what: &str) -> Checked<u32> {
    let size = number(component(text, what)?, 24).filter(|&size| size > 0);
    size.ok_or_else(|| format!("{what} must be a non-zero 24-bit integer"))
}

fn address_space(text: &str) -> Checked<u32> {
    let space = number(component(text, "address space")?, 24);
    space.ok_or_else(|| "address space must be a 24-bit integer".into())
}

fn alignment(text: &str, whose: &str) -> Checked<u32> {
    let what = format!("{whose} alignment");
    match number(component(text, &what)?, 16) {
        None => Err(format!("{what} must be a 16-bit integer")),
        Some(0) => Err(format!("{what} must be non-zero")),
        Some(bits @ 8..) if bits.is_power_of_two() => Ok(bits),
        Some(_) => Err(format!("{what} must be a power of two times the byte width")),
    }
}

fn preferred_alignment(text: Option<&&str>, abi: u32) -> Checked {
    let preferred = text.map_or(Ok(abi), |text| alignment(text, "preferred"))?;
    require(preferred >= abi, "preferred alignment cannot be less than the ABI alignment")
}

fn primitive(kind: char, text: &str) -> Checked {
    let parts = Vec::from_iter(text.split(':'));
    let ([width, abi] | [width, abi, _]) = parts[..] else {
        return Err(malformed(&format!("{kind}<size>:<abi>[:<pref>]")));
    };
    let (width, abi) = (size(width, "size")?, alignment(abi, "ABI")?);
    require((kind, width) != ('i', 8) || abi == 8, "i8 must be 8-bit aligned")?;
    preferred_alignment(parts.get(2), abi)
}

fn aggregate(text: &str) -> Checked {
    let parts = Vec::from_iter(text.split(':'));
    let ([width, abi] | [width, abi, _]) = parts[..] else {
        return Err(malformed("a:<abi>[:<pref>]"));
    };
    require(width.is_empty() || number(width, 24) == Some(0), "size must be zero")?;
    let abi = if number(abi, 16) == Some(0) { 8 } else { alignment(abi, "ABI")? };
    preferred_alignment(parts.get(2), abi)
}

/// `space_names` has the names that earlier specifications gave to address spaces.
fn pointer<'a>(text: &'a str, space_names: &mut HashSet<&'a str>) -> Checked {
    let parts = Vec::from_iter(text.split(':'));
    let ([head, width, abi] | [head, width, abi, _] | [head, width, abi, _, _]) = parts[..] else {
        return Err(malformed("p[<n>]:<size>:<abi>[:<pref>[:<idx>]]"));
    };
    let after_flags = head.trim_start_matches(['u', 'e']);
    if let Some(flag) = after_flags.chars().next().filter(char::is_ascii_alphabetic) {
        return Err(format!("'{flag}' is not a valid pointer specification flag"));
    }
    let name_start = after_flags.find(|c: char| !c.is_ascii_digit()).unwrap_or(after_flags.len());
    let (digits, name) = match after_flags.split_at(name_start) {
        (digits, rest) if rest.starts_with('(') => (digits, Some(rest)),
        _ => (after_flags, None),
    };
    let space = if digits.is_empty() { 0 } else { address_space(digits)? };
    let name = name.map(space_name).transpose()?;
    let has_flags = after_flags != head;
    require(space > 0 || !has_flags, "address space 0 cannot be unstable or have external state")?;
    if let Some(name) = name.filter(|&name| !space_names.insert(name)) {
        return Err(format!("address space name `{name}` already used"));
    }
    let width = size(width, "pointer size")?;
    preferred_alignment(parts.get(3), alignment(abi, "ABI")?)?;
    let index = parts.get(4).map_or(Ok(width), |index| size(index, "index size"))?;
    require(index <= width, "index size cannot be larger than the pointer size")
}

/// The name in `(name)`.
fn space_name(text: &str) -> Checked<&str> {
    match text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
        None | Some("") => Err("Expected `( address space name )`".into()),
        Some("P" | "G" | "A") => {
            Err("Cannot use predefined address space names P/G/A in data layout".into())
        }
        Some(name) => Ok(name),
    }
}

fn non_integral_spaces(text: &str) -> Checked {
    let spaces = text.strip_prefix(':');
    let spaces = spaces.ok_or_else(|| malformed("ni:<address space>[:<address space>]..."))?;
    spaces.split(':').try_for_each(|space| {
        require(address_space(space)? > 0, "address space 0 cannot be non-integral")
    })
}

fn function_pointer(text: &str) -> Checked {
    match text.chars().next() {
        None => Err(malformed("F<type><abi>")),
        Some('i' | 'n') => alignment(&text[1..], "ABI").map(drop),
        Some(kind) => Err(format!("unknown function pointer alignment type '{kind}'")),
    }
}
