//! Follows `include`, `#define` and `#ifdef`, and gives the tokens of all files as one sequence.

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use super::directive::{Directive, read_directive};
use super::files::{File, Files};
use super::lexer::Lexer;
use super::token::{Payload, Tag, Token};
use crate::data::symbol::Symbols;
use crate::{Diagnostic, SourceFile, Span, limits};

/// An error after which nothing more is read.
struct Fatal(Box<Diagnostic>);

struct DirectiveLine<'a> {
    directive: Directive,
    name: Option<&'a str>,
    span: Span,
}

/// An `#ifdef` or `#ifndef` that waits for its `#endif`.
struct Conditional {
    span: Span,
    /// Where the branch being read starts, in the sources.
    branch_start: u32,
    has_else: bool,
}

/// A file that is being read.
struct OpenFile<'a> {
    span: Span,
    lexer: Lexer<'a>,
    conditionals: Vec<Conditional>,
    /// How many macros were defined when it was entered.
    macro_count: usize,
}

pub(crate) struct Preprocessor<'a, 'p> {
    arena: &'a Bump,
    files: Files<'a, 'p>,
    pub(super) errors: Vec<Diagnostic>,
    /// The errors so far, which `errors` does not keep.
    error_count: usize,
    macros: FxHashSet<&'p str>,
    /// Where each region ends in its file, by where it starts in the sources.
    skips: FxHashMap<u32, usize>,
    current: OpenFile<'a>,
    /// The files that wait for `current`, outermost first.
    includers: Vec<OpenFile<'a>>,
    bytes_read: usize,
}

impl<'a: 'p, 'p> Preprocessor<'a, 'p> {
    pub fn new(
        arena: &'a Bump,
        files: Files<'a, 'p>,
        root: SourceFile,
        defines: &'p [String],
    ) -> Self {
        let mut preprocessor = Preprocessor {
            arena,
            files,
            errors: Vec::new(),
            error_count: 0,
            macros: defines.iter().map(String::as_str).collect(),
            skips: FxHashMap::default(),
            current: OpenFile {
                span: Span::NONE,
                lexer: Lexer::new(File::EMPTY),
                conditionals: Vec::new(),
                macro_count: 0,
            },
            includers: Vec::new(),
            bytes_read: 0,
        };
        let root =
            preprocessor.files.add(root, Span::NONE).ok_or_else(|| too_much_text(Span::NONE));
        match root.and_then(|root| preprocessor.open(root, root.span)) {
            Ok(root) => preprocessor.current = root,
            Err(error) => preprocessor.stop(error),
        }
        preprocessor
    }

    /// The next token of the program, and after the last always `Tag::End`.
    #[inline(always)]
    pub(super) fn next(&mut self, symbols: &mut Symbols<'a>) -> Token<'a> {
        loop {
            let token = self.next_in_file(symbols);
            match token.tag {
                Tag::Include => match self.include(token.span, symbols) {
                    Ok(true) => {}
                    Ok(false) => {
                        self.count_error(token.span);
                        return Token { tag: Tag::MissingFile, ..token };
                    }
                    Err(error) => self.stop(error),
                },
                Tag::Invalid => {
                    self.count_error(token.span);
                    return token;
                }
                Tag::End => {
                    if let Some(unclosed) = self.current.conditionals.drain(..).next_back() {
                        self.errors.push(Diagnostic::error(
                            unclosed.span,
                            "this conditional has no `#endif` in its file",
                        ));
                    }
                    let Some(includer) = self.includers.pop() else { return token };
                    self.current = includer;
                }
                _ => return token,
            }
        }
    }

    fn count_error(&mut self, span: Span) {
        self.error_count += 1;
        if self.error_count == limits::ERRORS {
            self.stop(Fatal(Box::new(Diagnostic::error(span, "too many errors"))));
        }
    }

    fn stop(&mut self, error: Fatal) {
        self.errors.push(*error.0);
        self.includers.clear();
        self.current.conditionals.clear();
        self.current.lexer.at += self.current.lexer.rest().len();
    }

    fn report(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(Diagnostic::error(span, message));
        self.count_error(span);
    }

    fn open(&mut self, file: File<'a>, named_at: Span) -> Result<OpenFile<'a>, Fatal> {
        /// What including a file costs besides its text, so that empty files count too.
        const BYTES_PER_INCLUDE: usize = 256;
        self.bytes_read += file.text.len() + BYTES_PER_INCLUDE;
        if self.bytes_read > limits::SOURCE_BYTES {
            return Err(too_much_text(named_at));
        }
        if self.includers.len() >= limits::INCLUDE_DEPTH {
            let message = format!("includes are nested more than {} deep", limits::INCLUDE_DEPTH);
            return Err(Fatal(Box::new(Diagnostic::error(named_at, message))));
        }
        // UTF-16 has a zero beside each ASCII character. Read on, it gives an error for every word.
        if file.text.bytes().take(8).any(|byte| byte == 0) {
            let error = Diagnostic::error(
                file.span.part(0..0),
                "this file is not valid UTF-8; it may be UTF-16",
            );
            return Err(Fatal(Box::new(error.with_help("save the file as UTF-8"))));
        }
        let lexer = Lexer::new(file);
        Ok(OpenFile {
            span: file.span,
            lexer,
            conditionals: Vec::new(),
            macro_count: self.macros.len(),
        })
    }

    #[inline(always)]
    fn next_in_file(&mut self, symbols: &mut Symbols<'a>) -> Token<'a> {
        loop {
            let lexer = &mut self.current.lexer;
            if let Some(span) = lexer.skip_blanks(&mut self.errors) {
                return Token { tag: Tag::Invalid, span, payload: Payload::None };
            }
            if lexer.is_at_end() {
                return Token {
                    tag: Tag::End,
                    span: lexer.span_from(lexer.at),
                    payload: Payload::None,
                };
            }
            if !(lexer.at_line_start && lexer.peek(0) == b'#' && self.directive()) {
                return self.current.lexer.token(self.arena, symbols, &mut self.errors);
            }
        }
    }

    /// Enters the file that is named next. Gives `false` after reporting that there is none.
    #[inline(never)]
    fn include(&mut self, keyword: Span, symbols: &mut Symbols<'a>) -> Result<bool, Fatal> {
        let (name, span) = match self.next_in_file(symbols) {
            Token { tag: Tag::Quoted, span, payload: Payload::Text(name) } => (name.text, span),
            Token { tag: Tag::Invalid, .. } => return Ok(false),
            _ => {
                self.report(keyword, "expected a file name in quotes after `include`");
                return Ok(false);
            }
        };
        let file = match self.files.find(name, span) {
            Ok(file) => file.ok_or_else(|| too_much_text(span))?,
            Err(error) => {
                self.errors.push(error);
                return Ok(false);
            }
        };
        // Macros are never undefined, so equal counts mean that nothing has changed.
        let repeats =
            |open: &OpenFile<'a>| open.span == file.span && open.macro_count == self.macros.len();
        if self.includers.iter().chain([&self.current]).any(repeats) {
            let error = Diagnostic::error(span, format!("`{name}` includes itself"));
            let help = "guard its text with `#ifndef NAME`, `#define NAME` and `#endif`";
            self.errors.push(error.with_help(help));
            return Ok(false);
        }
        let included = self.open(file, span)?;
        self.includers.push(std::mem::replace(&mut self.current, included));
        Ok(true)
    }

    /// Acts on the directive at the position. Gives `false` if the `#` there starts none.
    fn directive(&mut self) -> bool {
        let Some(line) = self.directive_line() else { return false };
        match (line.directive, self.current.conditionals.last_mut()) {
            (Directive::Define, _) => self.macros.extend(line.name),
            (Directive::IfDefined(wanted), _) => {
                let mut has_else = false;
                if line.name.is_some_and(|name| self.macros.contains(name) != wanted) {
                    self.skip_region();
                    has_else = matches!(
                        read_directive(&mut self.current.lexer.clone()),
                        Some((Directive::Else, _))
                    );
                    if has_else {
                        self.directive_line();
                    }
                }
                self.current.conditionals.push(Conditional {
                    span: line.span,
                    branch_start: self.current.lexer.offset(),
                    has_else,
                });
            }
            (Directive::Else, Some(conditional)) => {
                if std::mem::replace(&mut conditional.has_else, true) {
                    self.report(line.span, "this conditional already has an `#else`");
                }
                self.skip_region();
            }
            (Directive::EndIf, Some(conditional)) => {
                // An include guard is skipped from now on, with no need to scan for its end.
                if !conditional.has_else {
                    self.skips.insert(
                        conditional.branch_start,
                        (line.span.start - self.current.span.start) as usize,
                    );
                }
                self.current.conditionals.pop();
            }
            (Directive::Else | Directive::EndIf, None) => {
                self.report(line.span, "there is no `#ifdef` or `#ifndef` for this in its file");
            }
        }
        true
    }

    /// Reads the directive at the position, and the rest of its line.
    fn directive_line(&mut self) -> Option<DirectiveLine<'a>> {
        let lexer = &mut self.current.lexer;
        let start = lexer.at;
        let (directive, name) = read_directive(lexer)?;
        let span = lexer.span_from(start);
        lexer.at_line_start = false;
        lexer.skip_blanks(&mut self.errors);
        let has_stray_text = !lexer.at_line_start && !lexer.is_at_end();
        if has_stray_text {
            lexer.skip_line();
        }
        let takes_name = matches!(directive, Directive::Define | Directive::IfDefined(_));
        if takes_name && name.is_none() {
            self.report(span, "expected the name of a macro after this directive");
        } else if has_stray_text || takes_name != name.is_some() {
            self.report(span, "only a comment may follow a directive on its line");
        }
        Some(DirectiveLine { directive, name, span })
    }

    /// Moves to the `#else` or `#endif` that ends the region at the position.
    fn skip_region(&mut self) {
        let lexer = &mut self.current.lexer;
        let (key, start) = (lexer.offset(), lexer.at);
        if let Some(&end) = self.skips.get(&key) {
            self.bytes_read -= end - start;
            lexer.at = end;
            lexer.at_line_start = true;
            return;
        }
        let mut depth = 0_usize;
        loop {
            lexer.skip_blanks(&mut self.errors);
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

fn too_much_text(span: Span) -> Fatal {
    let message = format!(
        "the source is longer than {} MiB with all that it includes",
        limits::SOURCE_BYTES >> 20
    );
    Fatal(Box::new(Diagnostic::error(span, message)))
}
