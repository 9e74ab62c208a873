//! Shows values through `Display`.

use std::fmt;

use super::Printer;
use crate::attributes::{AffineExpr, Attribute};
use crate::context::Context;
use crate::types::Type;

pub(in crate::text) fn display(
    ctx: &Context,
    print: impl Fn(&mut Printer<'_>),
) -> impl fmt::Display + fmt::Debug {
    fmt::from_fn(move |f| {
        let mut printer = Printer::new(ctx);
        print(&mut printer);
        f.pad(&String::from_utf8_lossy(&printer.finish()))
    })
}

impl Type {
    /// Shows the type as MLIR's text, without aliases.
    pub fn display(self, ctx: &Context) -> impl fmt::Display + fmt::Debug {
        display(ctx, move |printer| printer.print_type(self))
    }
}

impl Attribute {
    /// Shows the attribute as MLIR's text, without aliases.
    pub fn display(self, ctx: &Context) -> impl fmt::Display + fmt::Debug {
        display(ctx, move |printer| printer.print_attribute(self))
    }
}

impl AffineExpr {
    /// Shows the expression as MLIR's text.
    pub fn display(self, ctx: &Context) -> impl fmt::Display + fmt::Debug {
        display(ctx, move |printer| printer.print_affine_expr(self))
    }
}
