//! `llvm.getelementptr` and `llvm.addrspacecast`, which make one pointer from another.

use opsmith::attributes::DenseI32ArrayAttr;
use opsmith::text::{OpParser, OpPrinter, TokenKind, UnresolvedOperand};
use opsmith::types::VectorType;
use opsmith::{Attribute, Builder, Fold, Folded, Ir, List, Op, Result, Type, Value, Verify};

use super::arithmetic::bits;
use super::{
    AddrSpaceCastOp, GEPNoWrapFlags, GEPOp, IndicesDirective, LLVMArrayType, LLVMDialect,
    LLVMStructType,
};

/// Stands for an operand among the constant indices.
const DYNAMIC: i32 = i32::MIN;

/// MLIR reads only this many bits of a constant index, so larger ones stay operands.
const CONSTANT_BITS: u32 = 29;

/// One index of a [`GEPOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GEPIndex {
    /// A number, above `i32::MIN`. A field of a struct needs one.
    Constant(i32),
    /// An operand.
    Dynamic(Value),
}

fn split(indices: &[GEPIndex]) -> (List<i32>, List<Value>) {
    let (mut raw, mut values) = (List::new(), List::new());
    for &index in indices {
        raw.push(match index {
            GEPIndex::Constant(number) => number,
            GEPIndex::Dynamic(value) => {
                values.push(value);
                DYNAMIC
            }
        });
    }
    (raw, values)
}

fn join(raw: &[i32], values: List<Value>) -> List<GEPIndex> {
    let mut values = values.into_iter().map(GEPIndex::Dynamic);
    let index = |&raw| if raw == DYNAMIC { values.next() } else { Some(GEPIndex::Constant(raw)) };
    raw.iter().filter_map(index).collect()
}

impl GEPOp {
    /// Builds the address of a part of the `element`s at `base`.
    pub fn with_indices(
        b: &mut Builder<'_>,
        base: Value,
        element: Type,
        indices: &[GEPIndex],
    ) -> Self {
        let (raw, values) = split(indices);
        Self::build(b, base.ty(b), base, &values, &raw, element)
    }

    /// Its indices, in order.
    pub fn indices(self, ir: &Ir) -> List<GEPIndex> {
        join(self.raw_constant_indices(ir), self.dynamic_indices(ir))
    }

    fn check_indices(self, ir: &Ir) -> Result<(), String> {
        let mut ty = self.elem_type(ir);
        // The first index steps over whole elements.
        for (at, index) in self.indices(ir).into_iter().enumerate().skip(1) {
            ty = if let Some(structure) = ty.cast::<LLVMStructType>(ir) {
                let GEPIndex::Constant(field) = index else {
                    return Err(format!("expected index {at} indexing a struct to be constant"));
                };
                let field =
                    usize::try_from(field).ok().and_then(|at| structure.iter_body(ir).nth(at));
                field.ok_or_else(|| format!("index {at} indexing a struct is out of bounds"))?
            } else if let Some(array) = ty.cast::<LLVMArrayType>(ir) {
                array.element_type(ir)
            } else if let Some(vector) = ty.cast::<VectorType>(ir) {
                vector.element_type(ir)
            } else {
                return Err(format!("type '{}' cannot be indexed (index #{at})", ty.display(ir)));
            };
        }
        Ok(())
    }
}

impl Verify for GEPOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let marked = self.raw_constant_indices(ir).iter().filter(|&&raw| raw == DYNAMIC).count();
        if marked != self.num_operands(ir) - 1 {
            let message = "expected as many dynamic indices as specified in 'rawConstantIndices'";
            return Err(self.error(ir, message));
        }
        if self.no_wrap_flags(ir) == GEPNoWrapFlags::INBOUNDS_FLAG {
            return Err(self.error(ir, "'inbounds_flag' cannot be used directly."));
        }
        self.check_indices(ir).map_err(|message| self.error(ir, message))
    }
}

impl Fold for GEPOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let (base, before) = (self.base(ir), self.indices(ir));
        let constant = |value: Value| {
            let number = bits(ir, value, value.constant(ir))?.to_i64()?;
            matches!(number >> (CONSTANT_BITS - 1), 0 | -1)
                .then_some(GEPIndex::Constant(number as i32))
        };
        let simplified = before.iter().map(|&index| match index {
            GEPIndex::Dynamic(value) => constant(value).unwrap_or(index),
            GEPIndex::Constant(_) => index,
        });
        let after: List<_> = simplified.collect();
        if after[..] == [GEPIndex::Constant(0)] && base.ty(ir) == self.res(ir).ty(ir) {
            return Some(base.into());
        }
        (after != before).then(|| {
            let (raw, values) = split(&after);
            self.set_raw_constant_indices(ir, &raw);
            self.set_dynamic_indices(ir, &values);
            Folded::InPlace
        })
    }
}

impl IndicesDirective for LLVMDialect {
    fn parse(parser: &mut OpParser<'_>) -> Result<(List<UnresolvedOperand>, DenseI32ArrayAttr)> {
        let (mut operands, mut raw) = (List::new(), List::new());
        while raw.is_empty() || parser.eat(TokenKind::Comma) {
            let number = parser.parse_optional_integer()?;
            if number.is_none() {
                operands.push(parser.parse_operand()?);
            }
            raw.push(number.unwrap_or(DYNAMIC));
        }
        Ok((operands, DenseI32ArrayAttr::new(parser.context(), &raw)))
    }

    fn print(printer: &mut OpPrinter<'_>, _: Op, values: List<Value>, raw: DenseI32ArrayAttr) {
        let indices = join(raw.values(printer.ir()), values);
        printer.print_separated(indices, |printer, index| match index {
            GEPIndex::Constant(number) => printer.int(number),
            GEPIndex::Dynamic(value) => printer.print_operand(value),
        });
    }
}

impl Fold for AddrSpaceCastOp {
    /// A cast of a cast starts from the first pointer.
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let (source, ty) = (self.arg(ir), self.res(ir).ty(ir));
        if source.ty(ir) == ty {
            return Some(source.into());
        }
        let first = source.defined_by::<Self>(ir)?.arg(ir);
        if first.ty(ir) == ty {
            return Some(first.into());
        }
        self.set_arg(ir, first);
        Some(Folded::InPlace)
    }
}
