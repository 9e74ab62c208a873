//! Rewrites a description so that rustdoc shows it and does nothing else with it.
//!
//! The text is parsed and written anew. All code is fenced as `text`, so none is a doctest, and all
//! other text is escaped, so none is HTML or a link to a Rust item.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Containers nested deeper than this are flattened, since each repeats on every line inside it.
const MAX_NESTING: usize = 8;

/// The lines of safe Markdown that show `description`.
pub fn sanitize(description: &str) -> Vec<String> {
    let mut writer = Writer::default();
    for event in Parser::new_ext(&unindent(description), Options::ENABLE_TABLES) {
        writer.event(event);
    }
    writer.end_line();
    writer.lines
}

/// One line of Markdown that shows `summary`, whose only markup is code in backticks.
pub fn sanitize_line(summary: &str) -> String {
    let mut line = String::new();
    let text = summary.split_whitespace().collect::<Vec<_>>().join(" ");
    let has_code = text.matches('`').count() % 2 == 0 && !text.contains("``");
    for (index, piece) in text.split(|c| has_code && c == '`').enumerate() {
        if index % 2 == 0 { escape(piece, &mut line) } else { code_span(piece, &mut line) }
    }
    line
}

/// `text` as inline code.
pub fn code(text: &str) -> String {
    let mut line = String::new();
    code_span(text, &mut line);
    line
}

/// The first line of a `[{ }]` block starts right after the bracket, so it sets no indentation.
fn unindent(text: &str) -> String {
    let text = text.replace('\t', "    ");
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let common = rest.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines = rest.lines().map(|line| &line[common.min(indent(line))..]);
    std::iter::once(first.trim_start()).chain(lines).collect::<Vec<_>>().join("\n")
}

/// rustc refuses characters that reorder text, and a carriage return, in a doc comment.
fn printable(c: char) -> char {
    match c {
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => ' ',
        _ => c,
    }
}

fn escape(text: &str, line: &mut String) {
    // Four spaces at the start of a line would be code.
    let text =
        if line.is_empty() { text.trim_start_matches(|c| printable(c) == ' ') } else { text };
    for c in text.chars().map(printable) {
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '{' => true,
            '#' | '-' | '+' | '=' | '%' => line.is_empty(),
            '.' | ')' => !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit()),
            // rustdoc warns of a bare address.
            ':' => line.ends_with("http") || line.ends_with("https"),
            _ => false,
        };
        if is_markup {
            line.push('\\');
        }
        line.push(c);
    }
}

/// More backticks than any run in `text`.
fn fence(text: &str, shortest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest + 1))
}

fn code_span(text: &str, line: &mut String) {
    if text.trim().is_empty() {
        return;
    }
    let (fence, pad) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    if line.ends_with('`') {
        line.push(' ');
    }
    let text: String = text.chars().map(printable).collect();
    line.extend([&fence, pad, &text, pad, &fence]);
}

#[derive(Default)]
struct Writer {
    lines: Vec<String>,
    /// The open line, without what its containers put before it.
    line: String,
    /// What each open quote or list item puts before its next line.
    prefixes: Vec<String>,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    /// What closes each open link.
    links: Vec<String>,
    code: Option<String>,
    /// The number of columns, inside a table.
    columns: Option<usize>,
    needs_gap: bool,
}

impl Writer {
    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut self.code
            {
                Some(code) => *code += &text,
                None => escape(&text, &mut self.line),
            },
            // A bar would end the cell, and leave the rest of the code outside its backticks.
            Event::Code(text) if self.columns.is_some() && text.contains('|') => {
                escape(&text, &mut self.line);
            }
            Event::Code(text) => code_span(&text, &mut self.line),
            Event::SoftBreak | Event::HardBreak => self.end_line(),
            _ => self.end_block(),
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Heading { level, .. } => {
                self.end_block();
                self.line = "#".repeat(level as usize) + " ";
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                self.end_block();
                self.code = Some(String::new());
            }
            Tag::BlockQuote(_) => self.open("> ".to_owned()),
            Tag::List(first) => {
                self.end_block();
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self.lists.last_mut().and_then(Option::as_mut);
                let marker = number.map_or_else(
                    || "- ".to_owned(),
                    |next| format!("{}. ", std::mem::replace(next, *next + 1) % 1000),
                );
                self.open(marker);
            }
            Tag::Table(columns) => {
                self.end_block();
                self.columns = Some(columns.len());
            }
            Tag::TableCell => self.line += "| ",
            Tag::Emphasis => self.line.push('_'),
            Tag::Strong => self.line += "**",
            Tag::Link { dest_url: url, .. } | Tag::Image { dest_url: url, .. } => {
                let is_plain =
                    |c: char| c.is_ascii_alphanumeric() || "-._~:/?#@!$&+,;=%".contains(c);
                let is_web = url.starts_with("https://") || url.starts_with("http://");
                let is_kept = is_web && url.chars().all(is_plain) && self.links.is_empty();
                // `![` would start an image.
                let opening = if self.line.ends_with('!') { " [" } else { "[" };
                self.line += if is_kept { opening } else { "" };
                self.links.push(if is_kept { format!("]({url})") } else { String::new() });
            }
            _ => self.end_block(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                let code = self.code.take().unwrap_or_default();
                let fence = fence(&code, 3);
                self.write(&format!("{fence}text"));
                for line in code.lines() {
                    self.write(&line.chars().map(printable).collect::<String>());
                }
                self.write(&fence);
                self.needs_gap = true;
            }
            TagEnd::BlockQuote(_) | TagEnd::Item => {
                self.end_line();
                self.prefixes.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.end_block();
            }
            TagEnd::TableHead => {
                self.end_line();
                self.write(&"|---".repeat(self.columns.unwrap_or(1)));
            }
            TagEnd::TableRow => self.end_line(),
            TagEnd::TableCell => self.line.push(' '),
            TagEnd::Table => {
                self.columns = None;
                self.end_block();
            }
            TagEnd::Emphasis => self.line.push('_'),
            TagEnd::Strong => self.line += "**",
            TagEnd::Link | TagEnd::Image => self.line += &self.links.pop().unwrap_or_default(),
            _ => self.end_block(),
        }
    }

    fn open(&mut self, prefix: String) {
        self.end_line();
        self.write_gap();
        self.prefixes.push(prefix);
    }

    fn end_block(&mut self) {
        self.end_line();
        // A gap before the first line of an item would end the item.
        let is_fresh_item = self.prefixes.last().is_some_and(|last| is_marker(last));
        self.needs_gap = !self.lines.is_empty() && !is_fresh_item;
    }

    fn end_line(&mut self) {
        if !self.line.is_empty() {
            let line = std::mem::take(&mut self.line);
            self.write(&line);
        }
    }

    fn write_gap(&mut self) {
        if std::mem::take(&mut self.needs_gap) {
            self.write("");
        }
    }

    fn write(&mut self, text: &str) {
        self.write_gap();
        let mut line = String::new();
        for prefix in self.prefixes.iter_mut().take(MAX_NESTING) {
            line += prefix;
            if is_marker(prefix) {
                *prefix = " ".repeat(prefix.len());
            }
        }
        line += text;
        line.truncate(line.trim_end().len());
        self.lines.push(line);
    }
}

fn is_marker(prefix: &str) -> bool {
    prefix.ends_with("- ") || prefix.ends_with(". ")
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::CodeBlockKind;

    use super::*;

    #[test]
    fn keeps_the_structure() {
        let text =
            "\n  A *b* [c] <d>\n\n  - one\n\n        code\n  - two\n\n  ```rust\n  x\n  ```\n";
        let expected = "A _b_ \\[c\\] \\<d\\>\n\n- one\n\n  ```text\n  code\n  ```\n\n- two\n\n```text\nx\n```";
        assert_eq!(sanitize(text).join("\n"), expected);
    }

    #[test]
    fn no_mix_of_markup_comes_alive() {
        const PIECES: &[&str] = &[
            "\n",
            "\n\n",
            "    ",
            " ",
            "\t",
            "```",
            "~~~",
            "`",
            "``",
            "rust",
            "a",
            "- ",
            "1. ",
            "> ",
            "<b>",
            "<!--",
            "[",
            "]",
            "(x)",
            "(http://x)",
            "!",
            "|",
            "|-|",
            "*",
            "_",
            "#",
            "&#32;",
            "&#10;",
            "\\",
            "\r",
            ":",
            "=",
            "---",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String =
                (0..random.usize(1..16)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            for safe in [sanitize(&text).join("\n"), sanitize_line(&text)] {
                for event in
                    Parser::new_ext(&safe, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES)
                {
                    let is_inert = match &event {
                        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                            &**info == "text"
                        }
                        Event::Start(Tag::Link { dest_url, .. }) => dest_url.starts_with("http"),
                        Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => false,
                        _ => !matches!(event, Event::Html(_) | Event::InlineHtml(_)),
                    };
                    assert!(is_inert, "{text:?} became {safe:?}, which has {event:?}");
                }
            }
        }
    }
}
