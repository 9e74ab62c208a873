//! The hooks whose traits the runtime defines.

use opsmith_ods::model::{DefKind, Header};
use opsmith_schema::{DefSyntax, HookId, OpSyntax};

use super::{Link, Requirement};
use crate::scope::Scope;
use crate::{Output, names};

/// The field that asks for a hook, its trait and the trait's methods.
type Kind = (&'static str, &'static str, &'static [&'static str]);

const VERIFY: Kind =
    ("hasVerifier", "Verify", &["fn verify(self, ir: &opsmith::Ir) -> opsmith::Result<()>"]);
const VERIFY_REGIONS: Kind = (
    "hasRegionVerifier",
    "VerifyRegions",
    &["fn verify_regions(self, ir: &opsmith::Ir) -> opsmith::Result<()>"],
);
const FOLD: Kind = (
    "hasFolder",
    "Fold",
    &[
        "fn fold(self, ir: &mut opsmith::Ir, operands: &[Option<opsmith::Attribute>]) -> Option<opsmith::Folded>",
    ],
);
const CANONICALIZE: Kind = (
    "hasCanonicalizer",
    "Canonicalize",
    &["fn canonicalize(self, builder: &mut opsmith::Builder<'_>) -> bool"],
);
const OP_SYNTAX: Kind = (
    "hasCustomAssemblyFormat",
    "OpSyntax",
    &[
        "fn parse(parser: &mut opsmith::text::OpParser<'_>, state: &mut opsmith::OpState) -> opsmith::Result<()>",
        "fn print(self, printer: &mut opsmith::text::OpPrinter<'_>)",
    ],
);

const VERIFY_PARAMETERS: Kind = (
    "genVerifyDecl",
    "VerifyParameters",
    &["fn verify(self, ctx: &opsmith::Context) -> Result<(), String>"],
);
const PRINT: &str = "fn print(self, printer: &mut opsmith::text::Printer<'_>)";
const TYPE_SYNTAX: Kind = (
    "hasCustomAssemblyFormat",
    "TypeSyntax",
    &["fn parse(parser: &mut opsmith::text::Parser<'_>) -> opsmith::Result<Self>", PRINT],
);
const ATTR_SYNTAX: Kind = (
    "hasCustomAssemblyFormat",
    "AttrSyntax",
    &[
        "fn parse(parser: &mut opsmith::text::Parser<'_>, ty: Option<opsmith::Type>) -> opsmith::Result<Self>",
        PRINT,
    ],
);

const VERIFY_OP_ATTRIBUTE: Kind = (
    "hasOperationAttrVerify",
    "VerifyOpAttribute",
    &[
        "fn verify_op_attribute(ir: &opsmith::Ir, op: opsmith::Op, attribute: opsmith::NamedAttribute) -> opsmith::Result<()>",
    ],
);
const VERIFY_ARGUMENT_ATTRIBUTE: Kind = (
    "hasRegionArgAttrVerify",
    "VerifyRegionArgumentAttribute",
    &[
        "fn verify_region_argument_attribute(ir: &opsmith::Ir, op: opsmith::Op, region: usize, argument: usize, attribute: opsmith::NamedAttribute) -> opsmith::Result<()>",
    ],
);
const VERIFY_RESULT_ATTRIBUTE: Kind = (
    "hasRegionResultAttrVerify",
    "VerifyRegionResultAttribute",
    &[
        "fn verify_region_result_attribute(ir: &opsmith::Ir, op: opsmith::Op, region: usize, result: usize, attribute: opsmith::NamedAttribute) -> opsmith::Result<()>",
    ],
);
const CANONICALIZE_DIALECT: Kind = (
    "hasCanonicalizer",
    "CanonicalizeDialect",
    &["fn canonicalize(op: opsmith::Op, builder: &mut opsmith::Builder<'_>) -> bool"],
);
const MATERIALIZE_CONSTANT: Kind = (
    "hasConstantMaterializer",
    "MaterializeConstant",
    &[
        "fn materialize_constant(builder: &mut opsmith::Builder<'_>, value: opsmith::Attribute, ty: opsmith::Type) -> Option<opsmith::Value>",
    ],
);

pub fn link(scope: &Scope<'_>, out: &mut Output) {
    let (model, desc) = (scope.model, scope.desc);
    let mut link =
        |header: &Header, class: &str, (field, name, methods): Kind, hook: Option<HookId>| {
            let Some(id) = hook else { return };
            let requirement = Requirement {
                record: header.record.clone(),
                reason: format!("sets `{field}`"),
                place: scope.hook_places[id as usize],
                methods_trait: format!("opsmith::{name}"),
                methods: Requirement::unwritten(methods),
            };
            let (kind, owner) = (format!("__rt::kinds::{name}"), names::class(class));
            out.links.push(Link {
                kind,
                owner,
                hook,
                implementor: None,
                requirement: Some(requirement),
            });
        };

    for (op, desc) in model.ops.iter().zip(&desc.ops) {
        let mut link = |kind, hook| link(&op.header, &op.class_name, kind, hook);
        link(VERIFY, desc.verifier);
        link(VERIFY_REGIONS, desc.region_verifier);
        link(FOLD, desc.folder);
        link(CANONICALIZE, desc.canonicalizer);
        if let OpSyntax::Hook(hook) = desc.syntax {
            link(OP_SYNTAX, Some(hook));
        }
    }
    let defs = model.types.iter().zip(&desc.types).chain(model.attrs.iter().zip(&desc.attrs));
    for (def, desc) in defs.filter(|(def, _)| scope.module_of_def(def).is_none()) {
        link(&def.header, &def.class_name, VERIFY_PARAMETERS, desc.verifier);
        if let DefSyntax::Hook(hook) = desc.syntax {
            let kind = if def.kind == DefKind::Type { TYPE_SYNTAX } else { ATTR_SYNTAX };
            link(&def.header, &def.class_name, kind, Some(hook));
        }
    }
    if let Some(dialect) = model.dialect.as_ref().filter(|_| scope.extended_module().is_none()) {
        let mut link = |kind, hook| link(&dialect.header, &dialect.class_name, kind, hook);
        link(VERIFY_OP_ATTRIBUTE, desc.op_attr_verifier);
        link(VERIFY_ARGUMENT_ATTRIBUTE, desc.region_arg_attr_verifier);
        link(VERIFY_RESULT_ATTRIBUTE, desc.region_result_attr_verifier);
        link(CANONICALIZE_DIALECT, desc.canonicalizer);
        link(MATERIALIZE_CONSTANT, desc.constant_materializer);
    }
}
