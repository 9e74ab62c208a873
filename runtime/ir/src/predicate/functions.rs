//! Sends each primitive to the module that knows its first argument.

use opsmith_schema::expr::Function as F;

use super::fault::{Fault, Outcome};
use super::{Datum, Evaluator, attributes, lists, structure, types};

impl Evaluator<'_> {
    pub(super) fn call(&self, function: F, args: &[Datum]) -> Outcome {
        let ctx = self.ctx;
        match (function, args) {
            (F::TypeOf, [Datum::Null]) => Err(Fault::Absent),
            (F::TypeValue, [Datum::Null]) => Ok(Datum::Null),
            (
                F::IntegerType
                | F::IndexType
                | F::NoneType
                | F::FloatType
                | F::ComplexType
                | F::TupleType
                | F::FunctionType
                | F::VectorType
                | F::RankedTensorType
                | F::UnrankedTensorType
                | F::MemRefType
                | F::OpaqueType,
                _,
            ) => types::construct(ctx, function, args).map(Datum::Type),
            (
                F::UnitAttr
                | F::IntegerAttr
                | F::FloatAttr
                | F::StringAttr
                | F::TypeAttr
                | F::ArrayAttr
                | F::DictionaryAttr
                | F::SymbolRefAttr
                | F::DenseArrayAttr
                | F::DenseElementsAttr
                | F::AffineMapAttr
                | F::UnknownLoc,
                _,
            ) => attributes::construct(ctx, function, args).map(Datum::Attribute),
            (_, [Datum::Type(ty), rest @ ..]) => types::query(ctx, function, *ty, rest),
            (_, [Datum::Attribute(attr), rest @ ..]) => {
                attributes::query(ctx, function, *attr, rest)
            }
            (_, [Datum::Value(_) | Datum::Op(_) | Datum::Region(_) | Datum::Block(_), ..]) => {
                structure::query(self.ir.ok_or(Fault::Undefined)?, function, args)
            }
            _ => lists::query(function, args),
        }
    }
}
