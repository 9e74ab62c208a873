//! The interfaces of MLIR's core that the runtime defines, the same under either base library.

use opsmith_ods::model::InterfaceUse;

pub const SELECT_LIKE: &str = "mlir::SelectLikeOpInterface";

/// Every call and function lists it as a base. The runtime reads `arg_attrs` and `res_attrs` itself,
/// so an op without them has nothing to write.
pub const ARG_AND_RESULT_ATTRS: &str = "mlir::ArgAndResultAttrsOpInterface";

/// Each has the same name in `opsmith::interfaces` as in `mlir`. With it stand the methods that an
/// op's own implementation is expected to have.
const CORE: &[(&str, &[&str])] = &[
    (
        "BranchOpInterface",
        &[
            "fn successor_operands(self, ir: &opsmith::Ir, position: usize) -> opsmith::interfaces::SuccessorOperands",
        ],
    ),
    (
        "CallOpInterface",
        &[
            "fn callable(self, ir: &opsmith::Ir) -> opsmith::interfaces::Callee",
            "fn argument_range(self, ir: &opsmith::Ir) -> std::ops::Range<usize>",
        ],
    ),
    (
        "CallableOpInterface",
        &[
            "fn callable_region(self, ir: &opsmith::Ir) -> Option<opsmith::Region>",
            "fn signature(self, ir: &opsmith::Ir) -> Option<opsmith::types::FunctionType>",
        ],
    ),
    (
        "CastOpInterface",
        &[
            "fn are_cast_compatible(ctx: &opsmith::Context, inputs: &[opsmith::Type], outputs: &[opsmith::Type]) -> bool",
        ],
    ),
    (
        "ConditionallySpeculatable",
        &["fn speculatability(self, ir: &opsmith::Ir) -> opsmith::interfaces::Speculatability"],
    ),
    ("FunctionOpInterface", &["fn verify_type(self, ir: &opsmith::Ir) -> opsmith::Result<()>"]),
    (
        "InferTypeOpInterface",
        &[
            "fn infer_return_types(ir: &opsmith::Ir, parts: &opsmith::OpParts<'_>) -> opsmith::Result<opsmith::List<opsmith::Type>>",
        ],
    ),
    (
        "LoopLikeOpInterface",
        &["fn loop_regions(self, ir: &opsmith::Ir) -> opsmith::List<opsmith::Region>"],
    ),
    (
        "MemoryEffectOpInterface",
        &["fn effects(self, ir: &opsmith::Ir) -> opsmith::List<opsmith::interfaces::Effect>"],
    ),
    ("OpAsmOpInterface", &[RESULT_NAMES]),
    (
        "RegionBranchOpInterface",
        &[
            "fn successor_points(self, ir: &opsmith::Ir, point: opsmith::interfaces::RegionPoint) -> opsmith::List<opsmith::interfaces::RegionPoint>",
        ],
    ),
    (
        "RegionBranchTerminatorOpInterface",
        &[
            "fn passed_operands(self, ir: &opsmith::Ir, target: opsmith::interfaces::RegionPoint) -> std::ops::Range<usize>",
        ],
    ),
    (
        "RegionKindInterface",
        &["fn region_kind(position: usize) -> opsmith::interfaces::RegionKind"],
    ),
    (
        "SelectLikeOpInterface",
        &[
            "fn condition(self, ir: &opsmith::Ir) -> opsmith::Value",
            "fn true_value(self, ir: &opsmith::Ir) -> opsmith::Value",
            "fn false_value(self, ir: &opsmith::Ir) -> opsmith::Value",
        ],
    ),
    ("SymbolOpInterface", &[]),
    (
        "SymbolUserOpInterface",
        &[
            "fn verify_symbol_uses(self, ir: &opsmith::Ir, tables: &mut opsmith::analysis::SymbolTables) -> opsmith::Result<()>",
        ],
    ),
];

/// The methods of `OpAsmOpInterface`, each after its C++ name.
const NAMING: [(&str, &str); 3] = [
    ("getAsmResultNames", RESULT_NAMES),
    (
        "getAsmBlockArgumentNames",
        "fn block_argument_names(self, ir: &opsmith::Ir, region: opsmith::Region, name: &mut dyn FnMut(opsmith::Value, &str))",
    ),
    (
        "getAsmBlockNames",
        "fn block_names(self, ir: &opsmith::Ir, name: &mut dyn FnMut(opsmith::Block, &str))",
    ),
];
const RESULT_NAMES: &str =
    "fn result_names(self, ir: &opsmith::Ir, name: &mut dyn FnMut(opsmith::Value, &str))";

/// The methods that `used` lists, where each of the interface's has a default.
pub fn listed(used: &InterfaceUse) -> Option<Vec<&'static str>> {
    let is_listed = |cpp: &str| used.overridden.iter().any(|name| name.value == cpp);
    let listed: Vec<_> = NAMING.iter().filter(|row| is_listed(row.0)).map(|row| row.1).collect();
    (used.interface.name == "mlir::OpAsmOpInterface" && !listed.is_empty()).then_some(listed)
}

/// The methods of the interface with this qualified C++ name.
pub fn methods(name: &str) -> Option<&'static [&'static str]> {
    let name = name.strip_prefix("mlir::")?;
    CORE.iter().find(|row| row.0 == name).map(|row| row.1)
}
