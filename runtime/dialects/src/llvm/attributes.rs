//! Checks the dialect's attributes, and those named `llvm.*` on ops, arguments and results.

use opsmith::attributes::{DistinctAttr, IntegerAttr, OpaqueAttr, StringAttr, TypeAttr};
use opsmith::interfaces::FunctionOpInterface;
use opsmith::types::FunctionType;
use opsmith::{
    Attribute, Context, Ir, NamedAttribute, Op, Result, Type, VerifyOpAttribute, VerifyParameters,
    VerifyRegionArgumentAttribute, VerifyRegionResultAttribute,
};

use super::{
    AliasScopeAttr, DataLayoutAttr, LLVMDialect, LLVMFuncOp, LLVMPointerType, TargetFeaturesAttr,
    data_layout, is_compatible,
};
use crate::common::checks::error_at;

impl VerifyParameters for AliasScopeAttr {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        let id = self.id(ctx);
        if id.is::<StringAttr>(ctx) || id.is::<DistinctAttr>(ctx) {
            return Ok(());
        }
        // The misspelling is MLIR's, which tests of messages expect.
        Err("id of an alias scope must be a StringAttr or a DistrinctAttr".to_owned())
    }
}

impl VerifyParameters for TargetFeaturesAttr {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        self.features(ctx).into_iter().try_for_each(|feature| {
            let fault = match feature.bytes(ctx) {
                [] => "can not be null or empty",
                [b'+' | b'-', rest @ ..] if rest.contains(&b',') => "can not contain ','",
                [b'+' | b'-', ..] => return Ok(()),
                _ => "must start with '+' or '-'",
            };
            Err(format!("target features {fault}"))
        })
    }
}

pub(super) fn is_opaque(ctx: &Context, attr: Attribute, mnemonic: &str) -> bool {
    attr.cast::<OpaqueAttr>(ctx).is_some_and(|attr| {
        attr.dialect(ctx).as_str(ctx) == "llvm"
            && attr.attr_data(ctx).as_str(ctx).split('<').next() == Some(mnemonic)
    })
}

/// Whether it is the text of a `#llvm.loop_annotation`.
pub fn is_loop_annotation(ctx: &Context, attr: Attribute) -> bool {
    is_opaque(ctx, attr, "loop_annotation")
}

/// Whether it is the text of a `#llvm.vec_type_hint`.
pub fn is_vec_type_hint(ctx: &Context, attr: Attribute) -> bool {
    is_opaque(ctx, attr, "vec_type_hint")
}

/// Whether it is the text of a `#llvm.tbaa_tag`.
pub fn is_tbaa_tag(ctx: &Context, attr: Attribute) -> bool {
    is_opaque(ctx, attr, "tbaa_tag")
}

impl VerifyOpAttribute for LLVMDialect {
    fn verify_op_attribute(ir: &Ir, op: Op, attribute: NamedAttribute) -> Result<()> {
        if !DataLayoutAttr::is(ir, attribute) {
            return Ok(());
        }
        let Some(layout) = attribute.value.cast::<StringAttr>(ir) else {
            return Err(op.error(ir, "expected 'llvm.data_layout' to be a string attributes"));
        };
        data_layout::check(layout.value(ir))
            .map_err(|fault| op.error(ir, format!("invalid data layout descriptor: {fault}")))
    }
}

/// What the value of an attribute on a parameter must be.
#[derive(Clone, Copy)]
enum Holds {
    Unit,
    Type,
    Integer,
}

/// What the type of that parameter must be.
#[derive(Clone, Copy)]
enum Needs {
    Anything,
    Pointer,
    Integer,
}

fn rule(name: &str) -> Option<(Holds, Needs)> {
    Some(match name {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree"
        | "nonnull" => (Holds::Unit, Needs::Pointer),
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => {
            (Holds::Type, Needs::Pointer)
        }
        "align" | "dereferenceable" | "dereferenceable_or_null" => (Holds::Integer, Needs::Pointer),
        "signext" | "zeroext" => (Holds::Unit, Needs::Integer),
        "noundef" | "inreg" | "returned" => (Holds::Unit, Needs::Anything),
        "alignstack" => (Holds::Integer, Needs::Anything),
        _ => return None,
    })
}

const ONLY_ON_ARGUMENTS: &str = "alignstack allocalign allocptr byref byval inalloca nest \
    nocapture nofree preallocated readnone readonly returned sret writeonly";

fn short_name(ir: &Ir, attribute: NamedAttribute) -> &str {
    attribute.name.as_str(ir).trim_start_matches("llvm.")
}

fn check_parameter(ir: &Ir, op: Op, ty: Option<Type>, attribute: NamedAttribute) -> Result<()> {
    let Some((holds, needs)) = rule(short_name(ir, attribute)) else { return Ok(()) };
    // The attribute may wait on a function of another dialect until its types are lowered.
    let ty = ty.filter(|&ty| is_compatible(ir, ty));
    let value = attribute.value;
    let complaint = match (holds, needs, ty) {
        (Holds::Unit, ..) if value != Attribute::UNIT => "should be a unit attribute",
        (Holds::Type, ..) if !value.is::<TypeAttr>(ir) => "should be a type attribute",
        (Holds::Integer, ..) if !value.is::<IntegerAttr>(ir) => "should be an integer attribute",
        (_, Needs::Pointer, Some(ty)) if !ty.is::<LLVMPointerType>(ir) => {
            "attribute attached to non-pointer LLVM type"
        }
        (_, Needs::Integer, Some(ty)) if !ty.is_integer() => {
            "attribute attached to non-integer LLVM type"
        }
        _ => return Ok(()),
    };
    Err(error_at(ir, op, format!("\"{}\" {complaint}", attribute.name.as_str(ir))))
}

fn signature(ir: &Ir, op: Op) -> Option<FunctionType> {
    op.cast::<FunctionOpInterface>(ir)?.signature(ir)
}

impl VerifyRegionArgumentAttribute for LLVMDialect {
    fn verify_region_argument_attribute(
        ir: &Ir,
        op: Op,
        _: usize,
        argument: usize,
        attribute: NamedAttribute,
    ) -> Result<()> {
        let ty = match op.cast::<LLVMFuncOp>(ir) {
            // Its signature would be put together anew for each attribute.
            Some(function) => function.function_type(ir).iter_inputs(ir).nth(argument),
            None => signature(ir, op).and_then(|ty| ty.inputs(ir).get(argument).copied()),
        };
        check_parameter(ir, op, ty, attribute)
    }
}

impl VerifyRegionResultAttribute for LLVMDialect {
    fn verify_region_result_attribute(
        ir: &Ir,
        op: Op,
        _: usize,
        result: usize,
        attribute: NamedAttribute,
    ) -> Result<()> {
        let name = short_name(ir, attribute);
        if ONLY_ON_ARGUMENTS.split(' ').any(|known| known == name) {
            return Err(error_at(
                ir,
                op,
                format!("\"llvm.{name}\" is not a valid result attribute"),
            ));
        }
        let ty = signature(ir, op).and_then(|ty| ty.results(ir).get(result).copied());
        check_parameter(ir, op, ty, attribute)
    }
}
