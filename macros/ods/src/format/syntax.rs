//! The grammar of a format string.

use std::ops::Range;

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::char;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::Mistake;
use crate::model::Text;
use crate::words::is_keyword;

/// How deep groups and directives may nest.
const MAX_DEPTH: usize = 32;

/// The literals that are not keywords.
const PUNCTUATION: [&str; 17] =
    [":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*", "->", "..."];

/// An element of a format, with the bytes that an error about it points at.
pub(super) struct Node<'a> {
    pub span: Range<usize>,
    pub kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// A keyword or punctuation in backticks.
    Literal(&'a str),
    Whitespace(Whitespace),
    /// `$name`.
    Variable(&'a str),
    /// `"text"`, unescaped.
    String(String),
    /// A directive with as many arguments as it takes.
    Directive(Directive, Vec<Node<'a>>),
    /// `custom<Name>(...)`.
    Custom(&'a str, Vec<Node<'a>>),
    /// `oilist(...)`. Each clause starts with a literal.
    Clauses(Vec<Vec<Node<'a>>>),
    Group(Group<'a>),
}

#[derive(Clone, Copy)]
pub(super) enum Whitespace {
    Nothing,
    Space,
    Newline,
}

/// `(then):(otherwise)?`
pub(super) struct Group<'a> {
    pub then: Vec<Node<'a>>,
    pub otherwise: Vec<Node<'a>>,
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
    /// The anchor's index in its branch.
    pub anchor: usize,
}

impl<'a> Group<'a> {
    pub(super) fn anchor(&self) -> &Node<'a> {
        if self.inverted { &self.otherwise[self.anchor] } else { &self.then[self.anchor] }
    }

    /// The index in `then` of the element by which the parser knows the group.
    pub(super) fn opener(&self) -> Option<usize> {
        self.then.iter().position(|node| !matches!(node.kind, Kind::Whitespace(_)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Operands,
    Results,
    Regions,
    Successors,
    Params,
    Type,
    Qualified,
    Ref,
    FunctionalType,
    Struct,
}

/// Each directive's name, and how many arguments it takes. `None` is one or more.
const DIRECTIVES: [(&str, Directive, Option<usize>); 13] = [
    ("attr-dict", Directive::AttrDict, Some(0)),
    ("type", Directive::Type, Some(1)),
    ("functional-type", Directive::FunctionalType, Some(2)),
    ("qualified", Directive::Qualified, Some(1)),
    ("operands", Directive::Operands, Some(0)),
    ("results", Directive::Results, Some(0)),
    ("attr-dict-with-keyword", Directive::AttrDictWithKeyword, Some(0)),
    ("prop-dict", Directive::PropDict, Some(0)),
    ("regions", Directive::Regions, Some(0)),
    ("successors", Directive::Successors, Some(0)),
    ("params", Directive::Params, Some(0)),
    ("ref", Directive::Ref, Some(1)),
    ("struct", Directive::Struct, None),
];

impl Directive {
    pub(super) fn name(self) -> &'static str {
        DIRECTIVES.iter().find(|entry| entry.1 == self).map_or("", |entry| entry.0)
    }
}

impl<'a> Node<'a> {
    /// The argument of `directive(argument)`.
    pub(super) fn inside(&self, directive: Directive) -> Option<&Node<'a>> {
        match &self.kind {
            Kind::Directive(found, args) if *found == directive => args.first(),
            _ => None,
        }
    }

    /// The element without any `qualified` around it.
    pub(super) fn unqualified(&self) -> &Node<'a> {
        self.inside(Directive::Qualified).map_or(self, Node::unqualified)
    }

    /// What a message calls it.
    pub(super) fn describe(&self) -> String {
        match &self.kind {
            Kind::Literal(text) => format!("the literal `{text}`"),
            Kind::Whitespace(_) => "whitespace".to_owned(),
            Kind::Variable(name) => format!("`${name}`"),
            Kind::String(_) => "a string".to_owned(),
            Kind::Directive(directive, _) => format!("`{}`", directive.name()),
            Kind::Custom(name, _) => format!("`custom<{name}>`"),
            Kind::Clauses(_) => "`oilist`".to_owned(),
            Kind::Group(_) => "an optional group".to_owned(),
        }
    }
}

/// Reads a whole format.
pub(super) fn parse(text: &Text) -> Result<Vec<Node<'_>>, Mistake> {
    let mut reader = Reader { text, rest: text, depth: 0 };
    let mut nodes = Vec::new();
    while reader.peek().is_some() {
        nodes.push(reader.element()?);
    }
    Ok(nodes)
}

fn name(input: &str) -> IResult<&str, &str, ()> {
    letters(input, false)
}

fn word(input: &str) -> IResult<&str, &str, ()> {
    letters(input, true)
}

/// A plain loop, since `take_while1` costs an unoptimised build several times as much.
fn letters(input: &str, with_dashes: bool) -> IResult<&str, &str, ()> {
    let (bytes, mut end) = (input.as_bytes(), 0);
    while end < bytes.len()
        && (matches!(bytes[end], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
            || with_dashes && bytes[end] == b'-')
    {
        end += 1;
    }
    if end == 0 { Err(nom::Err::Error(())) } else { Ok((&input[end..], &input[..end])) }
}

fn backticked(input: &str) -> IResult<&str, &str, ()> {
    delimited(char('`'), take_till(|c| c == '`'), char('`')).parse(input)
}

fn plain_string_text(input: &str) -> IResult<&str, &str, ()> {
    take_while(|c| c != '"' && c != '\\')(input)
}

struct Reader<'a> {
    text: &'a Text,
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, lexeme: fn(&'a str) -> IResult<&'a str, &'a str, ()>) -> Option<&'a str> {
        let (rest, taken) = lexeme(self.rest).ok()?;
        self.rest = rest;
        Some(taken)
    }

    /// The first byte of the next token.
    fn peek(&mut self) -> Option<u8> {
        if let [b' ' | b'\t' | b'\r' | b'\n', ..] = self.rest.as_bytes() {
            self.rest = self.rest.trim_ascii_start();
        }
        self.rest.as_bytes().first().copied()
    }

    fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == Some(punctuation);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    fn expect(&mut self, punctuation: u8, purpose: &str) -> Result<(), Mistake> {
        if self.eat(punctuation) {
            return Ok(());
        }
        Err(self.unexpected(&format!("`{}` {purpose}", char::from(punctuation))))
    }

    fn mistake(&self, span: Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake::new(self.text.at(span), message)
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        let Some(found) = self.rest.chars().next() else {
            let last = self.text.trim_end().char_indices().next_back();
            let span = last.map_or(0..0, |(at, last)| at..at + last.len_utf8());
            return self.mistake(span, format!("expected {expected}, but the format ends"));
        };
        let start = self.offset();
        let token = word(self.rest).map_or(&self.rest[..found.len_utf8()], |(_, word)| word);
        let shown = match found {
            '`' => "a literal".to_owned(),
            _ if found.is_whitespace() => "whitespace".to_owned(),
            _ => format!("`{token}`"),
        };
        self.mistake(start..start + token.len(), format!("expected {expected}, found {shown}"))
    }

    fn element(&mut self) -> Result<Node<'a>, Mistake> {
        let first = self.peek();
        let start = self.offset();
        if self.depth == MAX_DEPTH {
            let message = format!("the format nests more than {MAX_DEPTH} deep");
            return Err(self.mistake(start - 1..start, message));
        }
        self.depth += 1;
        let kind = match first {
            Some(b'`') => self.literal()?,
            Some(b'$') => self.variable()?,
            Some(b'"') => self.string()?,
            Some(b'(') => self.group()?,
            Some(b'a'..=b'z' | b'A'..=b'Z') => self.directive()?,
            _ => return Err(self.not_an_element()),
        };
        self.depth -= 1;
        let length = self.text[start..self.offset()].trim_ascii_end().len();
        Ok(Node { span: start..start + length, kind })
    }

    fn not_an_element(&self) -> Mistake {
        let mistake = self.unexpected("a literal, a variable, a directive or an optional group");
        match self.rest.as_bytes().first() {
            Some(b'^') => mistake.help("`^` marks an element of an optional group: `($x^)?`"),
            Some(b')') if self.depth > 1 => mistake,
            Some(_) if self.rest.get(..1).is_some_and(|first| PUNCTUATION.contains(&first)) => {
                mistake.help("punctuation that stands in the IR's text goes between backticks")
            }
            _ => mistake,
        }
    }

    fn literal(&mut self) -> Result<Kind<'a>, Mistake> {
        let start = self.offset();
        let Some(text) = self.take(backticked) else {
            return Err(self.mistake(start..start + 1, "this literal has no closing backtick"));
        };
        Ok(match text {
            "" => Kind::Whitespace(Whitespace::Nothing),
            " " => Kind::Whitespace(Whitespace::Space),
            "\\n" => Kind::Whitespace(Whitespace::Newline),
            _ if is_keyword(text) || PUNCTUATION.contains(&text) => Kind::Literal(text),
            _ => {
                let message = format!("`{}` is not a valid literal", text.escape_debug());
                let help = format!(
                    "a literal is one keyword of letters, digits, `_`, `$` and `.`, or one of {}",
                    PUNCTUATION.join(" ")
                );
                return Err(self.mistake(start..self.offset(), message).help(help));
            }
        })
    }

    fn variable(&mut self) -> Result<Kind<'a>, Mistake> {
        self.eat(b'$');
        self.take(name).map(Kind::Variable).ok_or_else(|| self.unexpected("a name after `$`"))
    }

    fn string(&mut self) -> Result<Kind<'a>, Mistake> {
        let start = self.offset();
        self.eat(b'"');
        let mut value = String::new();
        loop {
            value.extend(self.take(plain_string_text));
            let mut rest = self.rest.chars();
            match (rest.next(), rest.clone().next()) {
                (Some('"'), _) => {
                    self.rest = rest.as_str();
                    return Ok(Kind::String(value));
                }
                (Some(_), Some(_)) => value.extend(rest.next()),
                _ => return Err(self.mistake(start..start + 1, "this string has no closing quote")),
            }
            self.rest = rest.as_str();
        }
    }

    fn group(&mut self) -> Result<Kind<'a>, Mistake> {
        let start = self.offset();
        let mut anchor = None;
        let then = self.branch(false, &mut anchor)?;
        let otherwise = if self.eat(b':') { self.branch(true, &mut anchor)? } else { Vec::new() };
        if !self.eat(b'?') {
            let close = self.text[..self.offset()].trim_end().len();
            let mistake = self.mistake(close - 1..close, "expected `?` after an optional group");
            return Err(
                mistake.help("parentheses that stand in the IR's text go between backticks")
            );
        }
        let Some((inverted, anchor)) = anchor else {
            let mistake = self.mistake(start..self.offset(), "this optional group has no anchor");
            return Err(mistake.help("put `^` after the element whose presence decides it"));
        };
        Ok(Kind::Group(Group { then, otherwise, inverted, anchor }))
    }

    fn branch(
        &mut self,
        is_else: bool,
        anchor: &mut Option<(bool, usize)>,
    ) -> Result<Vec<Node<'a>>, Mistake> {
        self.expect(b'(', "to start the else branch")?;
        let mut nodes = Vec::new();
        loop {
            nodes.push(self.element()?);
            if self.eat(b'^') && anchor.replace((is_else, nodes.len() - 1)).is_some() {
                let span = self.offset() - 1..self.offset();
                return Err(self.mistake(span, "an optional group has only one anchor"));
            }
            if self.eat(b')') {
                return Ok(nodes);
            }
            if self.rest.is_empty() {
                return Err(self.unexpected("`)` to close the optional group"));
            }
        }
    }

    fn directive(&mut self) -> Result<Kind<'a>, Mistake> {
        let start = self.offset();
        let name = self.take(word).unwrap_or_default();
        match name {
            "custom" => return self.custom(),
            "oilist" => return self.clauses(),
            _ => {}
        }
        let Some(&(_, directive, count)) = DIRECTIVES.iter().find(|entry| entry.0 == name) else {
            let known = DIRECTIVES.iter().map(|entry| entry.0).chain(["custom", "oilist"]);
            let mistake = self.mistake(start..self.offset(), format!("unknown directive `{name}`"));
            let mistake = mistake.suggest(name, known);
            return Err(if mistake.help.is_empty() {
                mistake.help("a keyword goes between backticks, and a variable starts with `$`")
            } else {
                mistake
            });
        };
        let args = if count == Some(0) { Vec::new() } else { self.arguments()? };
        match count {
            Some(count) if count != args.len() => {
                let wanted = if count == 1 { "one argument" } else { "two arguments" };
                let message = format!("`{name}` takes {wanted}, not {}", args.len());
                Err(self.mistake(start..self.offset(), message))
            }
            _ => Ok(Kind::Directive(directive, args)),
        }
    }

    fn arguments(&mut self) -> Result<Vec<Node<'a>>, Mistake> {
        self.expect(b'(', "before the directive's arguments")?;
        let mut args = vec![self.element()?];
        while self.eat(b',') {
            args.push(self.element()?);
        }
        self.expect(b')', "or `,` after a directive's argument")?;
        Ok(args)
    }

    fn custom(&mut self) -> Result<Kind<'a>, Mistake> {
        self.expect(b'<', "before the name of a custom directive")?;
        let starts_name = self.peek().is_some_and(|first| first.is_ascii_alphabetic());
        let name = if starts_name { self.take(name) } else { None };
        let name = name.ok_or_else(|| self.unexpected("the name of a custom directive"))?;
        self.expect(b'>', "after the name of a custom directive")?;
        Ok(Kind::Custom(name, self.arguments()?))
    }

    fn clauses(&mut self) -> Result<Kind<'a>, Mistake> {
        self.expect(b'(', "before the clauses of an `oilist`")?;
        let mut clauses = Vec::new();
        loop {
            let mut clause = vec![self.element()?];
            if !matches!(clause[0].kind, Kind::Literal(_)) {
                let message = "a clause of an `oilist` must start with a literal";
                return Err(self.mistake(clause[0].span.clone(), message));
            }
            while !matches!(self.peek(), Some(b'|' | b')') | None) {
                clause.push(self.element()?);
            }
            clauses.push(clause);
            if !self.eat(b'|') {
                self.expect(b')', "to close the `oilist`")?;
                return Ok(Kind::Clauses(clauses));
            }
        }
    }
}
