//! Tokens.

use bumpalo::Bump;

use crate::Span;
use crate::data::operator::Operator;
use crate::data::symbol::{Symbol, Symbols};
use crate::data::term::Origin;

macro_rules! tags {
    (keywords { $($keyword:ident $word:literal,)* } others { $($other:ident $description:literal,)* }) => {
        /// The kind of a token.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tag {
            $($keyword,)*
            $($other,)*
        }

        /// These are interned first, so a keyword's symbol has the id `position + 1`.
        pub(crate) const KEYWORDS: &[(&str, Tag)] = &[$(($word, Tag::$keyword)),*];

        impl Tag {
            /// How a message names a token of this kind.
            pub fn description(self) -> &'static str {
                match self {
                    $(Tag::$keyword => concat!("`", $word, "`"),)*
                    $(Tag::$other => $description,)*
                }
            }
        }
    };
}

tags! {
    keywords {
        Assert "assert", Bit "bit", Bits "bits", Class "class", Code "code", Dag "dag", Def "def",
        Defm "defm", Defset "defset", Deftype "deftype", Defvar "defvar", Dump "dump", Else "else",
        False "false", Field "field", Foreach "foreach", If "if", In "in", Include "include",
        Int "int", Let "let", List "list", Multiclass "multiclass", String "string", Then "then",
        True "true",
    }
    others {
        Name "a name", DagName "a `$name`", Number "a number", Binary "a binary number",
        Quoted "a string", CodeBlock "a code block", Operator "an operator",
        Minus "`-`", Plus "`+`", OpenSquare "`[`", CloseSquare "`]`", OpenBrace "`{`",
        CloseBrace "`}`", OpenParen "`(`", CloseParen "`)`", Less "`<`", Greater "`>`",
        Colon "`:`", Semicolon "`;`", Comma "`,`", Dot "`.`", Ellipsis "`...`", Equal "`=`",
        Question "`?`", Paste "`#`",
        Invalid "text in error", MissingFile "an `include` in error", End "the end of the file",
    }
}

/// An interner that holds the keywords, as the lexer needs it.
pub(crate) fn symbols_with_keywords(arena: &Bump) -> Symbols<'_> {
    let mut symbols = Symbols::new(arena);
    for (keyword, _) in KEYWORDS {
        symbols.intern(keyword);
    }
    symbols
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub tag: Tag,
    pub span: Span,
    pub payload: Payload<'a>,
}

// With its parts in whole words, a token is copied without stalling the processor.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(crate) enum Payload<'a> {
    None,
    Symbol(Symbol<'a>),
    Number(i64),
    Text(&'a Text<'a>),
    Operator(Operator),
}

/// A string or code block.
pub(crate) struct Text<'a> {
    /// What it means.
    pub text: &'a str,
    pub origin: &'a Origin<'a>,
}

impl Token<'_> {
    // Comparing the discriminants spares an unoptimised build the call to `PartialEq`.
    #[inline(always)]
    pub fn is(&self, tag: Tag) -> bool {
        self.tag as u8 == tag as u8
    }
}
