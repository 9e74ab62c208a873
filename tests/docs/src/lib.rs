//! Runs the pages whose samples are whole programs. `tests/docs` has the other pages' samples.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/dialects.md")]
struct Dialects;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/ir.md")]
struct Ir;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rewriting.md")]
struct Rewriting;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/types-and-attributes.md")]
struct TypesAndAttributes;
