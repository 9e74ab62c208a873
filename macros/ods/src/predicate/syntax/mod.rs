//! The part of C++ that definitions use: expressions, and the statements of small lambdas.

mod lex;
mod parse;

pub(super) use lex::unbalanced_bracket;
pub(super) use parse::{parse_expression, parse_method, parse_type};

/// An expression.
#[derive(PartialEq)]
pub(super) enum Node {
    Int(i128),
    Float(f64),
    String(String),
    Name(Name),
    /// `$name`, with its sigil.
    Placeholder(String),
    Braces(Vec<Node>),
    Unary(&'static str, Box<Node>),
    Binary(&'static str, Box<Node>, Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
    Conditional(Box<[Node; 3]>),
    /// A call, a construction or a C-style cast.
    Call(Box<Node>, Vec<Node>),
    /// `a.b` or `a->b`.
    Member(Box<Node>, Name),
    Index(Box<Node>, Box<Node>),
    Lambda(Lambda),
}

/// The name of a value, a function or a type, without `const`, `&` and `*`.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Name {
    /// As written: `::llvm::isa`. An integer among template arguments is its digits.
    pub path: String,
    pub template_args: Vec<Name>,
}

impl Name {
    pub fn plain(path: &str) -> Self {
        Self { path: path.to_owned(), template_args: Vec::new() }
    }

    /// What precedes the last `::`, and what follows it.
    pub fn split(&self) -> (&str, &str) {
        self.path.rsplit_once("::").unwrap_or(("", &self.path))
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let args: Vec<_> = self.template_args.iter().map(Name::to_string).collect();
        match args.is_empty() {
            true => f.write_str(&self.path),
            false => write!(f, "{}<{}>", self.path, args.join(", ")),
        }
    }
}

/// A lambda, or a method that a definition declares inline.
#[derive(PartialEq)]
pub(super) struct Lambda {
    /// The type and the name of each parameter.
    pub params: Vec<(Name, String)>,
    pub result: Option<Name>,
    pub body: Vec<Statement>,
}

#[derive(PartialEq)]
pub(super) enum Statement {
    Return(Node),
    Declare { ty: Name, name: String, value: Node },
    If { condition: Node, then: Vec<Statement>, otherwise: Vec<Statement> },
    For { ty: Name, name: String, list: Node, body: Vec<Statement> },
    Block(Vec<Statement>),
}
