//! Finds the directives in a file.

use regex_lite::{Regex, escape};

use super::pattern::Pattern;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// With how many times it must match.
    Plain(usize),
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

pub struct Directive {
    pub kind: Kind,
    pub line: usize,
    pub text: String,
    pub pattern: Pattern,
}

impl Directive {
    pub fn error(&self, why: &str) -> String {
        format!("line {}: {why}\n{}", self.line, self.text)
    }
}

pub fn read(text: &str, prefixes: &[&str]) -> Result<Vec<Directive>, String> {
    let names: Vec<_> = prefixes.iter().map(|prefix| escape(prefix)).collect();
    let suffixes = "NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-[0-9]+";
    let start = format!(
        r"(?:^|[^\w-])(?:(?:COM|RUN):|({})(?:-({suffixes}))?(\{{LITERAL\}})?:)",
        names.join("|")
    );
    let start = Regex::new(&start).map_err(|error| error.to_string())?;
    let (mut directives, mut unused) = (Vec::<Directive>::new(), prefixes.to_vec());
    for (line, text) in (1..).zip(text.lines()) {
        let Some(found) = start.captures(text) else { continue };
        let (Some(whole), Some(prefix)) = (found.get(0), found.get(1)) else { continue };
        unused.retain(|&unused| unused != prefix.as_str());
        let fail = |why: &str| format!("line {line}: {why}\n{text}");
        let kind =
            kind(found.get(2).map_or("", |it| it.as_str())).ok_or_else(|| fail("bad count"))?;
        let body = text[whole.end()..].trim_matches(' ');
        if body.is_empty() != (kind == Kind::Empty) {
            return Err(fail("only -EMPTY has no pattern"));
        }
        let pattern =
            if found.get(3).is_some() { Ok(Pattern::literal(body)) } else { Pattern::parse(body) };
        let pattern = pattern.map_err(|why| fail(&why))?;
        let is_first = directives.iter().all(|it| matches!(it.kind, Kind::Not | Kind::Dag));
        match kind {
            Kind::Next | Kind::Same | Kind::Empty if is_first => {
                return Err(fail("there is no earlier match for it to follow"));
            }
            Kind::Label if pattern.has_variables() => return Err(fail("a label has no variables")),
            _ => directives.push(Directive { kind, line, text: text.trim().to_owned(), pattern }),
        }
    }
    unused.first().map_or(Ok(directives), |prefix| Err(format!("no line has the prefix {prefix}")))
}

fn kind(suffix: &str) -> Option<Kind> {
    Some(match suffix {
        "" => Kind::Plain(1),
        "NEXT" => Kind::Next,
        "SAME" => Kind::Same,
        "EMPTY" => Kind::Empty,
        "NOT" => Kind::Not,
        "DAG" => Kind::Dag,
        "LABEL" => Kind::Label,
        _ => Kind::Plain(suffix.strip_prefix("COUNT-")?.parse().ok().filter(|&count| count > 0)?),
    })
}
