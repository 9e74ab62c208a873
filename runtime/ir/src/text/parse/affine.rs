//! Reads affine expressions, maps and sets.

use hashbrown::HashMap;

use super::number::literal_u64;
use super::{Delimiter, MAX_VALUE_NESTING, Parser};
use crate::attributes::{AffineExpr, AffineMap, AffineOp, Attribute, IntegerSet};
use crate::diagnostic::Result;
use crate::ir::List;
use crate::text::lexer::TokenKind;
use crate::types::Type;

/// What the names in an expression stand for.
enum Inputs<'i, 'a> {
    Declared(&'i HashMap<&'a [u8], AffineExpr>),
    /// Reads an SSA value, given whether it is in `symbol(...)`.
    Values(&'i mut dyn FnMut(&mut Parser<'a>, bool) -> Result<AffineExpr>),
}

impl<'a> Parser<'a> {
    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn parse_affine_map(&mut self) -> Result<AffineMap> {
        let start = self.offset();
        let map = self.parse_map_or_set()?.cast(self.ctx);
        map.ok_or_else(|| self.fail_at(start, "expected AffineMap, but got IntegerSet"))
    }

    /// Reads `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn parse_integer_set(&mut self) -> Result<IntegerSet> {
        let start = self.offset();
        let set = self.parse_map_or_set()?.cast(self.ctx);
        set.ok_or_else(|| self.fail_at(start, "expected IntegerSet, but got AffineMap"))
    }

    /// Reads an expression over SSA values, such as `%i + symbol(%n)`. `value` is called at each
    /// `%name`, with whether it is a symbol. It reads the name and gives what stands for it.
    pub fn parse_affine_expr_with(
        &mut self,
        value: &mut dyn FnMut(&mut Self, bool) -> Result<AffineExpr>,
    ) -> Result<AffineExpr> {
        self.parse_sum(&mut Inputs::Values(value))
    }

    pub(super) fn parse_affine_map_attribute(&mut self, _: Option<Type>) -> Result<Attribute> {
        self.open_angle(" in affine map")?;
        let map = self.parse_affine_map()?;
        self.punct_in(TokenKind::Greater, " in affine map")?;
        Ok(*map)
    }

    pub(super) fn parse_integer_set_attribute(&mut self, _: Option<Type>) -> Result<Attribute> {
        self.open_angle(" in integer set")?;
        let set = self.parse_integer_set()?;
        self.punct_in(TokenKind::Greater, " in integer set")?;
        Ok(*set)
    }

    fn parse_map_or_set(&mut self) -> Result<Attribute> {
        let (ctx, mut names) = (self.ctx, HashMap::new());
        self.parse_list(Delimiter::Paren, " in dimensional identifier list", |parser| {
            let dim = AffineExpr::dim(ctx, names.len() as u32);
            parser.declare_input(&mut names, dim)
        })?;
        let dims = names.len();
        self.parse_list(Delimiter::OptionalSquare, " in symbol list", |parser| {
            let symbol = AffineExpr::symbol(ctx, (names.len() - dims) as u32);
            parser.declare_input(&mut names, symbol)
        })?;
        let (symbols, inputs) = (names.len() - dims, &mut Inputs::Declared(&names));
        if self.eat(TokenKind::Arrow) {
            let mut results = List::new();
            self.parse_list(Delimiter::Paren, " in affine map range", |parser| {
                results.push(parser.parse_sum(inputs)?);
                Ok(())
            })?;
            return Ok(*AffineMap::new(ctx, dims, symbols, &results));
        }
        self.expect(TokenKind::Colon, "expected '->' or ':'")?;
        let mut constraints = List::new();
        self.parse_list(Delimiter::Paren, " in integer set constraint list", |parser| {
            constraints.push(parser.parse_constraint(inputs)?);
            Ok(())
        })?;
        Ok(*IntegerSet::new(ctx, dims, symbols, &constraints))
    }

    fn declare_input(
        &mut self,
        names: &mut HashMap<&'a [u8], AffineExpr>,
        input: AffineExpr,
    ) -> Result<()> {
        if !self.at(TokenKind::BareIdent) {
            return Err(self.wrong_token("expected bare identifier"));
        }
        if names.insert(self.spelling(), input).is_some() {
            let name = String::from_utf8_lossy(self.spelling());
            return Err(self.fail(format_args!("redefinition of identifier '{name}'")));
        }
        self.bump();
        Ok(())
    }

    fn parse_constraint(&mut self, inputs: &mut Inputs<'_, 'a>) -> Result<(AffineExpr, bool)> {
        let lhs = self.parse_sum(inputs)?;
        let relation = self.peek();
        let is_relation =
            self.eat(TokenKind::Greater) || self.eat(TokenKind::Less) || self.eat(TokenKind::Equal);
        if !(is_relation && self.eat(TokenKind::Equal)) {
            return Err(self.fail(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint",
            ));
        }
        let rhs = self.parse_sum(inputs)?;
        let (greater, lesser) = if relation == TokenKind::Less { (rhs, lhs) } else { (lhs, rhs) };
        Ok((greater.sub(self.ctx, lesser), relation == TokenKind::Equal))
    }

    fn parse_sum(&mut self, inputs: &mut Inputs<'_, 'a>) -> Result<AffineExpr> {
        let mut sum = self.parse_product(inputs, false)?;
        while matches!(self.peek(), TokenKind::Plus | TokenKind::Minus) {
            let operator = self.bump();
            let term = self.parse_product(inputs, true)?;
            let term = if operator.kind == TokenKind::Minus { term.neg(self.ctx) } else { term };
            sum = self.combine(operator.start, AffineOp::Add, sum, term)?;
        }
        Ok(sum)
    }

    /// `has_left` says whether an operator came just before, for the wording of errors.
    fn parse_product(&mut self, inputs: &mut Inputs<'_, 'a>, has_left: bool) -> Result<AffineExpr> {
        let mut product = self.parse_affine_operand(inputs, has_left)?;
        loop {
            let op = match self.spelling() {
                b"*" => AffineOp::Mul,
                b"mod" => AffineOp::Mod,
                b"floordiv" => AffineOp::FloorDiv,
                b"ceildiv" => AffineOp::CeilDiv,
                _ => return Ok(product),
            };
            let start = self.bump().start;
            let factor = self.parse_affine_operand(inputs, true)?;
            product = self.combine(start, op, product, factor)?;
        }
    }

    fn combine(
        &self,
        start: usize,
        op: AffineOp,
        lhs: AffineExpr,
        rhs: AffineExpr,
    ) -> Result<AffineExpr> {
        let ctx = self.ctx;
        let culprit = match op {
            _ if op == AffineOp::Add || rhs.is_symbolic_or_constant(ctx) => None,
            AffineOp::Mul if lhs.is_symbolic_or_constant(ctx) => None,
            AffineOp::Mul => Some("at least one of the multiply operands".to_owned()),
            _ => Some(format!("right operand of {}", op.spelling())),
        };
        if let Some(culprit) = culprit {
            return Err(self.fail_at(
                start,
                format_args!(
                    "non-affine expression: {culprit} has to be either a constant or symbolic"
                ),
            ));
        }
        // A long sum is as deep as it is long, though reading it does not recurse.
        let expr = AffineExpr::binary(ctx, op, lhs, rhs);
        if expr.extent(ctx).depth > MAX_VALUE_NESTING {
            Err(self.too_deep(start))
        } else {
            Ok(expr)
        }
    }

    fn parse_affine_operand(
        &mut self,
        inputs: &mut Inputs<'_, 'a>,
        has_left: bool,
    ) -> Result<AffineExpr> {
        if self.eat(TokenKind::Minus) {
            return Ok(self
                .nested(|parser| parser.parse_affine_operand(inputs, has_left))?
                .neg(self.ctx));
        }
        if !self.eat(TokenKind::LParen) {
            return self.parse_affine_leaf(inputs, has_left);
        }
        if self.at(TokenKind::RParen) {
            return Err(self.fail("no expression inside parentheses"));
        }
        let expr = self.nested(|parser| parser.parse_sum(inputs))?;
        self.punct(TokenKind::RParen)?;
        Ok(expr)
    }

    fn parse_affine_leaf(
        &mut self,
        inputs: &mut Inputs<'_, 'a>,
        has_left: bool,
    ) -> Result<AffineExpr> {
        if self.eat_keyword("symbol") {
            self.punct_in(TokenKind::LParen, " at start of SSA symbol")?;
            let symbol = self.parse_affine_value(inputs, true)?;
            self.punct_in(TokenKind::RParen, " at end of SSA symbol")?;
            return Ok(symbol);
        }
        let expr = match (self.peek(), &*inputs) {
            (TokenKind::PercentIdent, _) => return self.parse_affine_value(inputs, false),
            (TokenKind::Integer, _) => {
                let value = literal_u64(self.spelling()).and_then(|value| value.try_into().ok());
                AffineExpr::constant(
                    self.ctx,
                    value.ok_or_else(|| self.fail("constant too large for index"))?,
                )
            }
            (TokenKind::BareIdent, Inputs::Declared(names))
                if let Some(&input) = names.get(self.spelling()) =>
            {
                input
            }
            (TokenKind::BareIdent, _) => {
                return Err(self.wrong_token("use of undeclared identifier"));
            }
            _ if has_left => return Err(self.fail("missing right operand of binary operator")),
            (TokenKind::Plus | TokenKind::Star, _) => {
                return Err(self.fail("missing left operand of binary operator"));
            }
            _ => return Err(self.fail("expected affine expression")),
        };
        self.bump();
        Ok(expr)
    }

    fn parse_affine_value(
        &mut self,
        inputs: &mut Inputs<'_, 'a>,
        is_symbol: bool,
    ) -> Result<AffineExpr> {
        match inputs {
            Inputs::Declared(_) => Err(self.wrong_token("unexpected ssa identifier")),
            Inputs::Values(read) if self.at(TokenKind::PercentIdent) => read(self, is_symbol),
            Inputs::Values(_) => Err(self.wrong_token("expected ssa identifier")),
        }
    }
}
