//! Complex, tuple and function types.

use super::{InvalidValue, Type, TypeCast, TypeData};
use crate::context::{Context, fields, require, valid, view};

view! {
    /// `complex<f32>`.
    ComplexType(Type): Type, TypeCast, |ctx, ty| matches!(ty.data(ctx), Some(TypeData::Complex(_)))
}

impl ComplexType {
    /// Panics where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new(ctx: &Context, element: impl Into<Type>) -> Self {
        valid(Self::try_new(ctx, element.into()))
    }

    /// Fails unless `element` is an integer or float type.
    pub fn try_new(ctx: &Context, element: Type) -> Result<Self, InvalidValue> {
        require!(element.is_int_or_float(), "invalid element type for complex");
        Ok(TypeData::Complex(element).intern(ctx))
    }

    /// The type of both parts.
    pub fn element_type(self, ctx: &Context) -> Type {
        fields!(self, ctx, TypeData::Complex(element) => *element)
    }
}

view! {
    /// `tuple<i32, f32>`.
    TupleType(Type): Type, TypeCast, |ctx, ty| matches!(ty.data(ctx), Some(TypeData::Tuple(_)))
}

impl TupleType {
    /// A tuple of `types`.
    pub fn new(ctx: &Context, types: &[Type]) -> Self {
        TypeData::Tuple(types.into()).intern(ctx)
    }

    /// The members.
    pub fn types(self, ctx: &Context) -> &[Type] {
        fields!(self, ctx, TypeData::Tuple(types) => types)
    }

    /// The members, with nested tuples replaced by theirs.
    pub fn flattened_types(self, ctx: &Context) -> Vec<Type> {
        let mut flat = Vec::new();
        let mut pending = vec![self.0];
        while let Some(ty) = pending.pop() {
            match ty.cast::<Self>(ctx) {
                Some(tuple) => pending.extend(tuple.types(ctx).iter().rev()),
                None => flat.push(ty),
            }
        }
        flat
    }
}

view! {
    /// `(i32, f32) -> i1`.
    FunctionType(Type): Type, TypeCast,
    |ctx, ty| matches!(ty.data(ctx), Some(TypeData::Function { .. }))
}

impl FunctionType {
    /// The type of functions from `inputs` to `results`.
    pub fn new(ctx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        TypeData::Function { inputs: inputs.into(), results: results.into() }.intern(ctx)
    }

    /// The types of the arguments.
    pub fn inputs(self, ctx: &Context) -> &[Type] {
        fields!(self, ctx, TypeData::Function { inputs, .. } => inputs)
    }

    /// The types of the results.
    pub fn results(self, ctx: &Context) -> &[Type] {
        fields!(self, ctx, TypeData::Function { results, .. } => results)
    }
}
