//! Which types LLVM has, and which may stand inside which.

use opsmith::types::{FloatKind, TypeKind, VectorType};
use opsmith::{Context, Type, VerifyParameters};

use super::{
    GetBoolsLikeFunction, LLVMArrayType, LLVMDialect, LLVMFunctionType, LLVMLabelType,
    LLVMMetadataType, LLVMStructType, LLVMTargetExtType, LLVMTokenType, LLVMVoidType,
};

/// Whether LLVM IR has this type, and every type inside it.
pub fn is_compatible(ctx: &Context, ty: Type) -> bool {
    let mut all = true;
    ty.walk(ctx, |part: Type| all &= is_compatible_outer(ctx, part));
    all
}

/// As [`is_compatible`], without looking inside.
pub fn is_compatible_outer(ctx: &Context, ty: Type) -> bool {
    match ty.kind(ctx) {
        TypeKind::Integer(integer) => integer.is_signless(),
        TypeKind::Float(float) => {
            use FloatKind::{BF16, F16, F32, F64, F80, F128};
            matches!(float.kind(), BF16 | F16 | F32 | F64 | F80 | F128)
        }
        TypeKind::Vector(vector) => vector.rank(ctx) == 1,
        TypeKind::Dialect(ty) => ctx.registry().def(ty.def(ctx)).dialect_name() == "llvm",
        TypeKind::Opaque(ty) => ty.dialect(ctx).as_str(ctx) == "llvm",
        _ => false,
    }
}

/// Whether a value of this type has a size, and may be in memory.
pub fn is_loadable(ctx: &Context, ty: Type) -> bool {
    is_compatible_outer(ctx, ty)
        && !ty.is::<LLVMVoidType>(ctx)
        && !ty.is::<LLVMFunctionType>(ctx)
        && !ty.cast::<LLVMStructType>(ctx).is_some_and(|ty| ty.opaque(ctx))
        && !is_kept_out_of_memory(ctx, ty)
}

/// Of the types that only one target knows, only those of SPIR-V may be in memory.
pub(super) fn is_kept_out_of_memory(ctx: &Context, ty: Type) -> bool {
    ty.cast::<LLVMTargetExtType>(ctx).is_some_and(|ty| !ty.ext_type_name(ctx).starts_with("spirv."))
}

pub(super) fn is_scalable_vector(ctx: &Context, ty: Type) -> bool {
    ty.cast::<VectorType>(ctx).is_some_and(|vector| vector.scalable_dims(ctx).contains(&true))
}

fn is_never_a_result(ctx: &Context, ty: Type) -> bool {
    ty.is::<LLVMFunctionType>(ctx) || ty.is::<LLVMLabelType>(ctx) || ty.is::<LLVMMetadataType>(ctx)
}

fn is_never_an_element(ctx: &Context, ty: Type) -> bool {
    is_never_a_result(ctx, ty) || ty.is::<LLVMVoidType>(ctx) || ty.is::<LLVMTokenType>(ctx)
}

fn refuse(ctx: &Context, what: &str, invalid: Option<Type>) -> Result<(), String> {
    invalid.map_or(Ok(()), |ty| Err(format!("invalid {what} type: '{}'", ty.display(ctx))))
}

impl VerifyParameters for LLVMArrayType {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        let element = Some(self.element_type(ctx));
        refuse(ctx, "array element", element.filter(|&ty| is_never_an_element(ctx, ty)))
    }
}

impl VerifyParameters for LLVMStructType {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        if self.opaque(ctx) && self.name(ctx).is_none() {
            return Err("only identified structs can be opaque".to_owned());
        }
        if self.opaque(ctx) && (self.packed(ctx) || !self.body(ctx).is_empty()) {
            return Err("an opaque struct has no body".to_owned());
        }
        let invalid = self.iter_body(ctx).find(|&ty| is_never_an_element(ctx, ty));
        refuse(ctx, "LLVM structure element", invalid)
    }
}

impl VerifyParameters for LLVMFunctionType {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        let result = Some(self.return_type(ctx));
        refuse(ctx, "function result", result.filter(|&ty| is_never_a_result(ctx, ty)))?;
        let is_invalid = |ty: &Type| ty.is::<LLVMVoidType>(ctx) || ty.is::<Self>(ctx);
        refuse(ctx, "function argument", self.iter_inputs(ctx).find(is_invalid))
    }
}

impl LLVMFunctionType {
    /// The type that it returns, unless that is `void`.
    pub fn result(self, ctx: &Context) -> Option<Type> {
        Some(self.return_type(ctx)).filter(|ty| !ty.is::<LLVMVoidType>(ctx))
    }
}

impl GetBoolsLikeFunction for LLVMDialect {
    fn get_bools_like(ctx: &Context, ty: Type) -> Option<Type> {
        let vector = ty.cast::<VectorType>(ctx);
        Some(vector.map_or(Type::I1, |vector| vector.with_element_type(ctx, Type::I1).into()))
    }
}
