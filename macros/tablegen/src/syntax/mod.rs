//! Text to syntax tree: `preprocess` drives `lexer` over every file, `batch` groups the tokens,
//! and `parser` reads them.

pub(crate) mod ast;
pub(crate) mod batch;
mod directive;
pub(crate) mod files;
mod lexer;
pub(crate) mod parser;
pub(crate) mod preprocess;
pub(crate) mod token;
