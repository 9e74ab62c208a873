//! Text to syntax tree: `preprocess` drives `lexer` over every file, and `parser` reads the tokens.

pub(crate) mod ast;
mod lexer;
pub(crate) mod parser;
pub(crate) mod preprocess;
pub(crate) mod token;
