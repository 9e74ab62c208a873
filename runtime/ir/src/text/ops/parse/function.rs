//! The syntax that function-like ops share.

use super::attributes::add_attributes;
use super::{Argument, OpParser};
use crate::attributes::{ArrayAttr, Attribute, DictionaryAttr, StringAttr, TypeAttr};
use crate::context::Context;
use crate::diagnostic::Result;
use crate::ir::{OpState, Region};
use crate::text::{Delimiter, NamedAttributes, TokenKind};
use crate::types::{FunctionType, Type};

/// `(%a: i32 {attributes}, ...) -> (f32 {attributes})`.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// The arguments. Either all have names, or none has.
    pub arguments: Vec<Argument>,
    /// Whether they end in `...`.
    pub is_variadic: bool,
    /// The type and attributes of each result.
    pub results: Vec<(Type, NamedAttributes)>,
}

impl Signature {
    /// The builtin function type with these arguments and results.
    pub fn function_type(&self, ctx: &Context) -> FunctionType {
        let inputs: Vec<_> = self.arguments.iter().map(|argument| argument.ty).collect();
        let results: Vec<_> = self.results.iter().map(|result| result.0).collect();
        FunctionType::new(ctx, &inputs, &results)
    }

    /// Sets `arg_attrs` if any argument has attributes, and `res_attrs` if any result has.
    pub fn store_attributes(&self, ctx: &Context, state: &mut OpState) {
        let arguments: Vec<_> =
            self.arguments.iter().map(|argument| &argument.attributes).collect();
        let results: Vec<_> = self.results.iter().map(|result| &result.1).collect();
        for (name, lists) in [("arg_attrs", arguments), ("res_attrs", results)] {
            if lists.iter().any(|list| !list.is_empty()) {
                let dictionary = |list: &NamedAttributes| DictionaryAttr::new(ctx, list).into();
                let dictionaries: Vec<Attribute> = lists.into_iter().map(dictionary).collect();
                state.set_attr(ctx, name, ArrayAttr::new(ctx, &dictionaries));
            }
        }
    }
}

impl OpParser<'_> {
    /// Reads arguments in parentheses, and results if an arrow follows.
    pub fn parse_function_signature(&mut self, allow_variadic: bool) -> Result<Signature> {
        let mut signature = Signature::default();
        self.parse_list(Delimiter::Paren, "", |parser| {
            if signature.is_variadic {
                return Err(
                    parser.error("variadic arguments must be in the end of the argument list")
                );
            }
            if allow_variadic && parser.eat(TokenKind::Ellipsis) {
                signature.is_variadic = true;
                return Ok(());
            }
            let is_named = parser.at(TokenKind::PercentIdent);
            let others_are_named = signature.arguments.last().map(|last| last.name.is_some());
            signature.arguments.push(match (is_named, others_are_named) {
                (true, Some(false)) => Err(parser.error("expected type instead of SSA identifier")),
                (false, Some(true)) => Err(parser.error("expected SSA identifier")),
                (true, _) => parser.parse_typed_argument(),
                (false, _) => parser.parse_argument_from_type(None),
            }?);
            Ok(())
        })?;
        if !self.eat(TokenKind::Arrow) {
            return Ok(signature);
        }
        if self.at(TokenKind::LParen) {
            self.parse_list(Delimiter::Paren, "", |parser| {
                signature.results.push(parser.parse_type_and_attributes()?);
                Ok(())
            })?;
        } else {
            signature.results.push((self.parse_type()?, NamedAttributes::new()));
        }
        Ok(signature)
    }

    /// Reads all of an op that is spelled as `func.func` is, whose type is a builtin function type.
    ///
    /// It sets `sym_name`, `sym_visibility`, `function_type`, `arg_attrs` and `res_attrs`, and adds
    /// one region. The function can serve as a syntax hook as it is.
    pub fn parse_function_op(&mut self, state: &mut OpState) -> Result<()> {
        let ctx = self.context();
        if let Some(visibility) =
            ["public", "private", "nested"].into_iter().find(|word| self.eat_keyword(word))
        {
            state.set_attr(ctx, "sym_visibility", StringAttr::new(ctx, visibility));
        }
        state.set_attr(ctx, "sym_name", StringAttr::new(ctx, self.parse_symbol_name()?));
        let signature = self.parse_function_signature(false)?;
        state.set_attr(ctx, "function_type", TypeAttr::new(ctx, signature.function_type(ctx)));

        let position = self.offset();
        let attributes = self.read_attr_dict_with_keyword()?;
        for name in ["sym_visibility", "sym_name", "function_type"] {
            if attributes.iter().any(|attribute| attribute.name.as_str(ctx) == name) {
                let message = format!(
                    "'{name}' is an inferred attribute and should not be specified in the explicit \
                     attribute dictionary"
                );
                return Err(self.error_at(position, message));
            }
        }
        add_attributes(ctx, &attributes, state);
        signature.store_attributes(ctx, state);

        let position = self.offset();
        let body = match self.parse_optional_region(&signature.arguments)? {
            Some(body) if body.is_empty(self.ir) => {
                return Err(self.error_at(position, "expected non-empty function body"));
            }
            Some(body) => body,
            None => Region::new(self.ir),
        };
        state.regions.push(body);
        Ok(())
    }
}
