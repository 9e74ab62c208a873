//! Follows `include`, `#define` and `#ifdef`, and gives the tokens of all files as one sequence.

use std::path::{Path, PathBuf};

use bumpalo::Bump;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{multispace1, satisfy, space0};
use nom::combinator::{eof, opt, peek, recognize, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::Lexer;
use super::token::{KEYWORDS, Payload, Tag, Token};
use crate::data::symbol::Symbols;
use crate::{Diagnostic, Loader, SourceFile, Sources, Span, limits};

/// The tokens of a program, which end with `Tag::End`, and the names in them.
pub(crate) struct Tokenized<'a> {
    pub tokens: Vec<Token<'a>>,
    pub symbols: Symbols<'a>,
    pub errors: Vec<Diagnostic>,
}

pub(crate) fn tokenize<'a>(
    arena: &'a Bump,
    sources: &mut Sources,
    root: SourceFile,
    defines: &[String],
    loader: &dyn Loader,
) -> Tokenized<'a> {
    let mut symbols = Symbols::new(arena);
    for (keyword, _) in KEYWORDS {
        symbols.intern(keyword);
    }
    let mut preprocessor = Preprocessor {
        arena,
        sources,
        loader,
        output: Tokenized { tokens: Vec::new(), symbols, errors: Vec::new() },
        macros: defines.iter().map(String::as_str).collect(),
        by_path: FxHashMap::default(),
        by_name: FxHashMap::default(),
        skips: FxHashMap::default(),
        open: Vec::new(),
        bytes_read: 0,
    };
    let mut end = Span::NONE;
    let read = preprocessor.add(root, Span::NONE).and_then(|root| {
        end = Span { start: root.span.end, end: root.span.end };
        preprocessor.read(root, Span::NONE)
    });
    let mut output = preprocessor.output;
    if let Err(LimitReached(error)) = read {
        output.errors.push(*error);
        output.tokens.clear();
    }
    output.tokens.push(Token { tag: Tag::End, span: end, payload: Payload::None });
    output
}

/// An error after which nothing more is read.
struct LimitReached(Box<Diagnostic>);

#[derive(Clone, Copy)]
struct File<'a> {
    text: &'a str,
    span: Span,
}

#[derive(Clone, Copy)]
enum Directive {
    Define,
    IfDefined(bool),
    Else,
    EndIf,
}

/// An `#ifdef` or `#ifndef` that waits for its `#endif`.
struct Conditional {
    span: Span,
    has_else: bool,
}

struct Preprocessor<'a, 'p> {
    arena: &'a Bump,
    sources: &'p mut Sources,
    loader: &'p dyn Loader,
    output: Tokenized<'a>,
    macros: FxHashSet<&'p str>,
    by_path: FxHashMap<PathBuf, File<'a>>,
    /// By the name in the `include` and the folder of the including file.
    by_name: FxHashMap<(&'a str, Option<PathBuf>), File<'a>>,
    /// Where each skipped region ends, so that a guarded file is scanned only once more.
    skips: FxHashMap<u32, usize>,
    /// The files being read, each with the number of macros defined when it was entered.
    open: Vec<(Span, usize)>,
    bytes_read: usize,
}

impl<'a: 'p, 'p> Preprocessor<'a, 'p> {
    fn report(&mut self, span: Span, message: impl Into<String>) {
        self.output.errors.push(Diagnostic::error(span, message));
    }

    fn add(&mut self, file: SourceFile, included_at: Span) -> Result<File<'a>, LimitReached> {
        // An embedded file and one in the working directory can have the same path.
        let key = if file.embedded {
            Path::new("<embedded>").join(&file.path)
        } else {
            file.path.clone()
        };
        if let Some(&known) = self.by_path.get(&key) {
            return Ok(known);
        }
        let span = self.sources.add(file, included_at).ok_or_else(|| too_much_text(included_at))?;
        let file = File { text: self.arena.alloc_str(self.sources.text(span)), span };
        self.by_path.insert(key, file);
        Ok(file)
    }

    fn read(&mut self, file: File<'a>, included_at: Span) -> Result<(), LimitReached> {
        /// What including a file costs besides its text, so that empty files count too.
        const BYTES_PER_INCLUDE: usize = 256;
        self.bytes_read += file.text.len() + BYTES_PER_INCLUDE;
        if self.bytes_read > limits::SOURCE_BYTES {
            return Err(too_much_text(if included_at.is_none() { file.span } else { included_at }));
        }
        if self.open.len() >= limits::INCLUDE_DEPTH {
            let message = format!("includes are nested more than {} deep", limits::INCLUDE_DEPTH);
            return Err(LimitReached(Box::new(Diagnostic::error(included_at, message))));
        }
        self.open.push((file.span, self.macros.len()));
        let mut lexer = Lexer::new(file.text, file.span.start);
        let mut conditionals = Vec::new();
        while let Some(token) = self.next_token(&mut lexer, &mut conditionals) {
            match token.tag {
                Tag::Include => self.include(token.span, &mut lexer, &mut conditionals)?,
                Tag::Invalid if self.output.errors.len() > limits::ERRORS => {
                    return Err(LimitReached(Box::new(Diagnostic::error(
                        token.span,
                        "too many errors",
                    ))));
                }
                _ => self.output.tokens.push(token),
            }
        }
        if let Some(unclosed) = conditionals.pop() {
            self.report(unclosed.span, "this conditional has no `#endif` in its file");
        }
        self.open.pop();
        Ok(())
    }

    fn next_token(
        &mut self,
        lexer: &mut Lexer<'a>,
        conditionals: &mut Vec<Conditional>,
    ) -> Option<Token<'a>> {
        loop {
            if let Some(error) = lexer.skip_blanks() {
                let span = error.span;
                self.output.errors.push(error);
                return Some(Token { tag: Tag::Invalid, span, payload: Payload::None });
            }
            if lexer.is_at_end() {
                return None;
            }
            if !(lexer.at_line_start
                && lexer.peek(0) == b'#'
                && self.directive(lexer, conditionals))
            {
                return Some(lexer.token(
                    self.arena,
                    &mut self.output.symbols,
                    &mut self.output.errors,
                ));
            }
        }
    }

    fn include(
        &mut self,
        keyword: Span,
        lexer: &mut Lexer<'a>,
        conditionals: &mut Vec<Conditional>,
    ) -> Result<(), LimitReached> {
        match self.next_token(lexer, conditionals) {
            Some(Token { tag: Tag::Quoted, span, payload: Payload::Text(name) }) => {
                if let Some(file) = self.find(name.text, span)? {
                    // Macros are never undefined, so equal counts mean that nothing has changed.
                    if !self.open.contains(&(file.span, self.macros.len())) {
                        return self.read(file, span);
                    }
                    let error = Diagnostic::error(span, format!("`{}` includes itself", name.text));
                    let help = "guard its text with `#ifndef NAME`, `#define NAME` and `#endif`";
                    self.output.errors.push(error.with_help(help));
                    return Ok(());
                }
            }
            Some(Token { tag: Tag::Invalid, .. }) => {}
            _ => self.report(keyword, "expected a file name in quotes after `include`"),
        }
        self.output.tokens.push(Token {
            tag: Tag::MissingFile,
            span: keyword,
            payload: Payload::None,
        });
        Ok(())
    }

    /// Gives `None` after reporting why there is no such file.
    fn find(&mut self, name: &'a str, span: Span) -> Result<Option<File<'a>>, LimitReached> {
        let includer = self.sources.file(span);
        let folder = includer.filter(|file| !file.embedded).and_then(|file| file.path.parent());
        let key = (name, folder.map(Path::to_owned));
        if let Some(&known) = self.by_name.get(&key) {
            return Ok(Some(known));
        }
        let error = match self.loader.load(name, includer) {
            Ok(Some(file)) => {
                let file = self.add(file, span)?;
                self.by_name.insert(key, file);
                return Ok(Some(file));
            }
            Ok(None) => {
                let alternatives = self.loader.alternatives(name, includer);
                Diagnostic::error(span, format!("could not find include file `{name}`"))
                    .with_suggestion(name, alternatives.iter().map(String::as_str))
            }
            Err(error) => {
                Diagnostic::error(span, format!("could not read include file `{name}`: {error}"))
            }
        };
        if self.output.errors.len() > limits::ERRORS {
            return Err(LimitReached(Box::new(error)));
        }
        self.output.errors.push(error);
        Ok(None)
    }

    /// Acts on the directive at the position. Gives `false` if the `#` there starts none.
    fn directive(&mut self, lexer: &mut Lexer<'a>, conditionals: &mut Vec<Conditional>) -> bool {
        let start = lexer.at;
        let Some((directive, name)) = read_directive(lexer) else { return false };
        let span = lexer.span_from(start);
        let takes_name = matches!(directive, Directive::Define | Directive::IfDefined(_));
        if takes_name && name.is_none() {
            self.report(span, "expected the name of a macro after this directive");
            lexer.skip_line();
        } else {
            self.finish_line(lexer, name.is_some() && !takes_name, span);
        }
        match (directive, conditionals.last_mut()) {
            (Directive::Define, _) => self.macros.extend(name),
            (Directive::IfDefined(wanted), _) => {
                conditionals.push(Conditional { span, has_else: false });
                if name.is_some_and(|name| self.macros.contains(name) != wanted) {
                    self.skip_region(lexer);
                    self.enter_else(lexer, conditionals);
                }
            }
            (Directive::Else, Some(conditional)) => {
                if std::mem::replace(&mut conditional.has_else, true) {
                    self.report(span, "this conditional already has an `#else`");
                }
                self.skip_region(lexer);
            }
            (Directive::EndIf, Some(_)) => drop(conditionals.pop()),
            (Directive::Else | Directive::EndIf, None) => {
                self.report(span, "there is no `#ifdef` or `#ifndef` for this in its file");
            }
        }
        true
    }

    /// After a skipped first branch, steps into the `#else` if that is what ended it.
    fn enter_else(&mut self, lexer: &mut Lexer<'a>, conditionals: &mut [Conditional]) {
        let mut ahead = *lexer;
        if let (Some((Directive::Else, name)), [.., conditional]) =
            (read_directive(&mut ahead), conditionals)
        {
            conditional.has_else = true;
            let span = ahead.span_from(lexer.at);
            *lexer = ahead;
            self.finish_line(lexer, name.is_some(), span);
        }
    }

    fn finish_line(&mut self, lexer: &mut Lexer<'a>, has_stray_name: bool, directive: Span) {
        lexer.at_line_start = false;
        self.output.errors.extend(lexer.skip_blanks());
        let has_stray_text = !lexer.at_line_start && !lexer.is_at_end();
        if has_stray_name || has_stray_text {
            self.report(directive, "only a comment may follow a directive on its line");
        }
        if has_stray_text {
            lexer.skip_line();
        }
    }

    /// Moves to the `#else` or `#endif` that ends the region at the position.
    fn skip_region(&mut self, lexer: &mut Lexer<'a>) {
        let (key, start) = (lexer.offset(), lexer.at);
        if let Some(&end) = self.skips.get(&key) {
            self.bytes_read -= end - start;
            lexer.at = end;
            lexer.at_line_start = true;
            return;
        }
        let mut depth = 0_usize;
        loop {
            self.output.errors.extend(lexer.skip_blanks());
            if lexer.is_at_end() {
                break;
            }
            if lexer.peek(0) == b'#' {
                match read_directive(&mut lexer.clone()) {
                    Some((Directive::Else | Directive::EndIf, _)) if depth == 0 => break,
                    Some((Directive::EndIf, _)) => depth -= 1,
                    Some((Directive::IfDefined(_), _)) => depth += 1,
                    _ => {}
                }
            }
            lexer.skip_line();
        }
        self.skips.insert(key, lexer.at);
    }
}

fn too_much_text(span: Span) -> LimitReached {
    let message = format!(
        "the source is longer than {} MiB with all that it includes",
        limits::SOURCE_BYTES >> 20
    );
    LimitReached(Box::new(Diagnostic::error(span, message)))
}

/// Reads a directive and the name after it, if there is one at the position.
fn read_directive<'a>(lexer: &mut Lexer<'a>) -> Option<(Directive, Option<&'a str>)> {
    let input = lexer.rest();
    // A `#` that pastes often starts a line, and is ruled out here at little cost.
    if !matches!(lexer.peek(1), b'd' | b'e' | b'i') {
        return None;
    }
    let (rest, found) = directive(input).ok()?;
    lexer.at += input.len() - rest.len();
    Some(found)
}

fn directive(input: &str) -> IResult<&str, (Directive, Option<&str>)> {
    let keyword = alt((
        value(Directive::IfDefined(false), tag("ifndef")),
        value(Directive::Define, tag("define")),
        value(Directive::EndIf, tag("endif")),
        value(Directive::IfDefined(true), tag("ifdef")),
        value(Directive::Else, tag("else")),
    ));
    let boundary = peek(alt((multispace1, eof, tag("//"), tag("/*"))));
    let name = recognize((
        satisfy(|c| c.is_ascii_alphabetic() || c == '_'),
        take_while(|c: char| c.is_ascii_alphanumeric() || c == '_'),
    ));
    (delimited(tag("#"), keyword, boundary), opt(preceded(space0, name))).parse(input)
}
