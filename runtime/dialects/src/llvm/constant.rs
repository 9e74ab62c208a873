//! `llvm.mlir.constant`.

use std::collections::HashSet;

use opsmith::attributes::{ArrayAttr, AttrKind, DenseElementsAttr, ElementsAttr};
use opsmith::types::VectorType;
use opsmith::{
    Attribute, Builder, Context, Fold, Folded, Ir, MaterializeConstant, Result, Type, Value, Verify,
};

use super::types::{is_compatible_outer, is_scalable_vector};
use super::{ConstantOp, LLVMArrayType, LLVMDialect, LLVMStructType, LLVMTargetExtType};

impl Fold for ConstantOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl MaterializeConstant for LLVMDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let is_valid = is_compatible_outer(b, ty) && check(b, value, ty).is_ok();
        is_valid.then(|| ConstantOp::build(b, ty, value).res(b))
    }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        check(ir, self.value(ir), self.res(ir).ty(ir)).map_err(|message| self.error(ir, message))
    }
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message()) }
}

fn check(ctx: &Context, value: Attribute, ty: Type) -> Result<(), String> {
    if let AttrKind::String(text) = value.kind(ctx) {
        let length = text.bytes(ctx).len() as u64;
        return require(ty == *LLVMArrayType::new(ctx, Type::I8, length), || {
            format!("expected array type of {length} i8 elements for the string constant")
        });
    }
    if let Some(ty) = ty.cast(ctx) {
        return check_struct(ctx, value, ty);
    }
    require(!ty.is::<LLVMTargetExtType>(ctx), || "does not support target extension type.".into())?;
    match value.kind(ctx) {
        AttrKind::Integer(_) => require(ty.is_integer(), || "expected integer type".into()),
        AttrKind::Float(value) => check_float(value.ty(ctx), ty),
        AttrKind::Array(values) => check_array(ctx, values, ty),
        _ => match value.cast(ctx) {
            Some(elements) => check_elements(ctx, elements, ty),
            None => Err("only supports integer, float, string or elements attributes".to_owned()),
        },
    }
}

/// Nested arrays and vectors, flattened.
struct Layout {
    scalar: Type,
    count: u64,
    is_scalable: bool,
}

impl Layout {
    fn of(ctx: &Context, mut scalar: Type) -> Self {
        let mut count = 1_u64;
        while let Some(array) = scalar.cast::<LLVMArrayType>(ctx) {
            count = count.saturating_mul(array.num_elements(ctx));
            scalar = array.element_type(ctx);
        }
        let is_scalable = is_scalable_vector(ctx, scalar);
        if let Some(vector) = scalar.cast::<VectorType>(ctx) {
            let sizes = vector.shape(ctx).iter();
            count = sizes.fold(count, |count, size| count.saturating_mul(size.cast_unsigned()));
            scalar = vector.element_type(ctx);
        }
        Self { scalar, count, is_scalable }
    }
}

/// An integer of the same width holds a float that LLVM has no type for.
fn check_float(of_value: Type, scalar: Type) -> Result<(), String> {
    require(!scalar.is_float() || scalar == of_value, || {
        "attribute and type have different float semantics".into()
    })?;
    require(!scalar.is_integer() || scalar.bit_width() == of_value.bit_width(), || {
        format!("expected integer type of width {}", of_value.bit_width().unwrap_or_default())
    })
}

fn check_elements(ctx: &Context, elements: ElementsAttr, ty: Type) -> Result<(), String> {
    require(ty.is::<VectorType>(ctx) || ty.is::<LLVMArrayType>(ctx), || {
        "expected vector or array type".into()
    })?;
    let Layout { scalar, count, is_scalable } = Layout::of(ctx, ty);
    if is_scalable {
        let is_splat = elements.cast::<DenseElementsAttr>(ctx).is_some_and(|it| it.is_splat(ctx));
        require(is_splat, || "scalable vector type requires a splat attribute".into())?;
    } else {
        let given = elements.ty(ctx).num_elements(ctx).unwrap_or_default();
        require(count == given as u64, || {
            format!("type and attribute have a different number of elements: {count} vs. {given}")
        })?;
    }
    let of_value = elements.element_type(ctx);
    if of_value.is_float() {
        return check_float(of_value, scalar);
    }
    require(!of_value.is_integer() || scalar.is_integer(), || {
        "expected integer element type for integer elements attribute".into()
    })
}

fn check_struct(ctx: &Context, value: Attribute, ty: LLVMStructType) -> Result<(), String> {
    let values = value.cast::<ArrayAttr>(ctx).ok_or("expected array attribute for struct type")?;
    let (values, fields) = (values.elements(ctx), ty.body(ctx));
    require(values.len() == fields.len(), || {
        format!("expected array attribute of size {}", fields.len())
    })?;
    values.iter().zip(fields).enumerate().try_for_each(|(at, (value, field))| {
        require(field.is_integer() || field.is_float(), || {
            "expected struct element types to be floating point type or integer type".into()
        })?;
        require(matches!(value.kind(ctx), AttrKind::Integer(_) | AttrKind::Float(_)), || {
            "expected element of array attribute to be floating point or integer".into()
        })?;
        require(value.ty(ctx) == Some(field), || {
            format!("struct element at index {at} is of wrong type")
        })
    })
}

/// Checks arrays of structs, of any depth.
fn check_array(ctx: &Context, values: ArrayAttr, ty: Type) -> Result<(), String> {
    let ty =
        ty.cast::<LLVMArrayType>(ctx).ok_or("expected array or struct type for array attribute")?;
    let mut pending = vec![(values, ty, 0)];
    let mut seen = HashSet::new();
    while let Some((values, ty, dimension)) = pending.pop() {
        let (values, length, element) =
            (values.elements(ctx), ty.num_elements(ctx), ty.element_type(ctx));
        require(values.len() as u64 == length, || {
            format!(
                "array attribute size does not match array type size in dimension {dimension}: {} vs. {length}",
                values.len()
            )
        })?;
        let (inner, fields) = (element.cast(ctx), element.cast::<LLVMStructType>(ctx));
        require(inner.is_some() || fields.is_some(), || {
            "for array with an array attribute must have a struct element type".into()
        })?;
        let wanted = fields.map_or(0, |fields| fields.iter_body(ctx).len());
        for (at, &value) in values.iter().enumerate() {
            if is_zero_or_undefined(ctx, value) || !seen.insert((value, element)) {
                continue;
            }
            match (value.cast::<ArrayAttr>(ctx), inner) {
                (Some(value), Some(inner)) => pending.push((value, inner, dimension + 1)),
                (Some(value), None) => {
                    let given = value.elements(ctx).len();
                    require(given == wanted, || {
                        format!(
                            "nested array attribute size for struct element at index {at} must match struct size: {given} vs. {wanted}"
                        )
                    })?;
                }
                (None, _) => {
                    let what = match inner {
                        Some(_) => format!("sub-array in dimension {dimension}"),
                        None => "struct element".to_owned(),
                    };
                    return Err(format!(
                        "nested attribute for {what} at index {at} must be a zero, or undef, or array attribute"
                    ));
                }
            }
        }
    }
    Ok(())
}

fn is_zero_or_undefined(ctx: &Context, value: Attribute) -> bool {
    ["zero", "undef"].into_iter().any(|name| super::attributes::is_opaque(ctx, value, name))
}
