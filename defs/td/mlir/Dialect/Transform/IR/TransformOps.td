// The `transform` dialect: scripts that find ops in other IR, the payload, and change them.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMOPS
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMOPS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Transform_Dialect : Dialect, PartialDialect {
  let name = "transform";
  let summary = "Scripts that find ops and change them";
  let cppNamespace = "::mlir::transform";
  let hasOperationAttrVerify = true;
}

// The dialect's hook checks the values, so any kind is declared.
class _TransformNamedAttr<string name, string userName, string text>
    : NamedAttrDef<Transform_Dialect, name, userName> {
  let summary = text;
  let alwaysScoped = true;
}

def Transform_WithNamedSequenceAttr : _TransformNamedAttr<"WithNamedSequence",
    "with_named_sequence", "Marks a symbol table that may hold named sequences">;
def Transform_ConsumedAttr : _TransformNamedAttr<"Consumed", "consumed",
    "Marks an argument whose payload the sequence may erase or replace">;
def Transform_ReadonlyAttr : _TransformNamedAttr<"Readonly", "readonly",
    "Marks an argument that the sequence does not consume">;
def Transform_TargetTagAttr : _TransformNamedAttr<"TargetTag", "target_tag",
    "A string by which MLIR's interpreter can find a payload op">;
def Transform_SilenceTrackingFailuresAttr : _TransformNamedAttr<"SilenceTrackingFailures",
    "silence_tracking_failures", "Lets MLIR's interpreter lose track of a replaced op">;

let cppNamespace = "::mlir::transform" in {
  def TransformHandleTypeInterface : TypeInterface<"TransformHandleTypeInterface"> {
    let description = "The type of a handle: a value that stands for a list of payload ops.";
    let methods = [
      RustMethod<"Checks that such a handle may stand for `op`. The caller locates the message.",
                 "Result<(), String>", "check_payload", (ins "opsmith::OpName":$op), "Ok(())">,
    ];
  }

  def TransformOpInterface : OpInterface<"TransformOpInterface"> {
    let description = "An op that the interpreter can run.";
    let methods = [
      RustMethod<"Runs it, and gives the payload ops of each result.", "Outcome", "apply",
                 (ins "&mut opsmith::Ir":$ir, "&mut Interpreter<'_, '_>":$interpreter)>,
      RustMethod<"Whether it may erase or replace the payload of an operand, or what is inside.",
                 "bool", "consumes",
                 (ins "usize":$operand, "&mut opsmith::analysis::SymbolTables":$tables), "false">,
    ];
  }

  def FailurePropagationMode : I32EnumAttr<"FailurePropagationMode",
      "Silenceable error propagation policy",
      [I32EnumAttrCase<"Propagate", 1, "propagate">, I32EnumAttrCase<"Suppress", 2, "suppress">]>;

  def MatchInterfaceEnum : I32EnumAttr<"MatchInterfaceEnum", "An interface to match", [
      I32EnumAttrCase<"LinalgOp", 0>, I32EnumAttrCase<"TilingInterface", 1>,
      I32EnumAttrCase<"LoopLikeInterface", 2>]>;
}

def Transform_AnyOpType : TypeDef<Transform_Dialect, "AnyOp", [TransformHandleTypeInterface]> {
  let mnemonic = "any_op";
  let summary = "A handle to ops of any kind";
}

def Transform_OperationType : TypeDef<Transform_Dialect, "Operation",
    [DeclareTypeInterfaceMethods<TransformHandleTypeInterface, ["check_payload"]>]> {
  let mnemonic = "op";
  let summary = "A handle to ops of one name";
  let parameters = (ins StringRefParameter<>:$operation_name);
  let assemblyFormat = "`<` $operation_name `>`";
}

def Transform_AnyHandleOrParamType
    : Type<Or<[TransformHandleTypeInterface.predicate,
               RustPred<"opsmith_dialects::transform::is_opaque_handle">]>,
           "any transform handle or parameter">;

class TransformDialectOp<string mnemonic, list<Trait> traits = []>
    : Op<Transform_Dialect, mnemonic, traits>;

defvar _transformSignatureAttrs =
    (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
defvar _transformConsumer = DeclareOpInterfaceMethods<TransformOpInterface, ["consumes"]>;
defvar _transformSearch = [MemoryEffects<[MemRead]>, TransformOpInterface];
// Each handle is consumed on its own, so two equal searches are not merged.
defvar _transformNewHandle = Res<TransformHandleTypeInterface, "", [MemAlloc]>;

def NamedSequenceOp : TransformDialectOp<"named_sequence", [
    FunctionOpInterface, IsolatedFromAbove, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Transform ops that run in order, as an entry point or when they are included";
  let description = [{
    Its symbol table needs `transform.with_named_sequence`. If it is included or has no body, each
    argument needs `transform.readonly` or `transform.consumed`.
  }];
  let arguments = !con(
      (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
           OptionalAttr<StrAttr>:$sym_visibility),
      _transformSignatureAttrs);
  let regions = (region MaxSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def YieldOp : TransformDialectOp<"yield", [Terminator]> {
  let summary = "Leaves a sequence with its results";
  let arguments = (ins Variadic<Transform_AnyHandleOrParamType>:$operands);
  let assemblyFormat = "operands attr-dict (`:` type($operands)^)?";
}

def IncludeOp : TransformDialectOp<"include", [
    CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    _transformConsumer]> {
  let summary = "Runs a named sequence";
  let description = [{
    After a silenceable failure, `propagate` stops the sequence and fails in the same way, while
    `suppress` goes on with its next op.
  }];
  let arguments = !con(
      (ins SymbolRefAttr:$target, FailurePropagationMode:$failure_propagation_mode,
           Variadic<Transform_AnyHandleOrParamType>:$operands),
      _transformSignatureAttrs);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let assemblyFormat = "$target `failures` `(` $failure_propagation_mode `)` `(` $operands `)` "
      # "attr-dict `:` functional-type($operands, $results)";
}

def PrintOp : TransformDialectOp<"print", [TransformOpInterface]> {
  let summary = "Prints the ops of a handle, or else the whole payload";
  let arguments = (ins Optional<TransformHandleTypeInterface>:$target, OptionalAttr<StrAttr>:$name,
      UnitAttr:$assume_verified, UnitAttr:$use_local_scope, UnitAttr:$skip_regions);
  let assemblyFormat = "$target attr-dict (`:` type($target)^)?";
}

def GetParentOp : TransformDialectOp<"get_parent_op", _transformSearch> {
  let summary = "For each op, the nth ancestor that meets the conditions";
  let description = [{
    If one has none, the result is empty with `allow_empty_results`, and otherwise it is a
    silenceable failure.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, UnitAttr:$isolated_from_above,
      UnitAttr:$allow_empty_results, OptionalAttr<StrAttr>:$op_name, UnitAttr:$deduplicate,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntPositive]>, "1">:$nth_parent);
  let results = (outs _transformNewHandle:$parent);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def MatchOp : TransformDialectOp<"structured.match", _transformSearch> {
  let summary = "Finds the ops that meet the conditions in one op, itself included, in post-order";
  let arguments = (ins TransformHandleTypeInterface:$target, OptionalAttr<StrArrayAttr>:$ops,
      OptionalAttr<MatchInterfaceEnum>:$interface, OptionalAttr<DictionaryAttr>:$op_attrs,
      OptionalAttr<TypeAttr>:$filter_result_type,
      OptionalAttr<TypeArrayAttr>:$filter_operand_types);
  let results = (outs _transformNewHandle:$results);
  let assemblyFormat = "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? "
      # "(`attributes` $op_attrs^)? (`filter_result_type` `=` $filter_result_type^)? "
      # "(`filter_operand_types` `=` $filter_operand_types^)? "
      # "`in` $target attr-dict `:` functional-type($target, results)";
}

def ApplyRegisteredPassOp : TransformDialectOp<"apply_registered_pass", [_transformConsumer]> {
  let summary = "Runs a pass on each op of a handle, which it consumes, and gives a new handle";
  let arguments = (ins TransformHandleTypeInterface:$target, StrAttr:$pass_name,
                       DefaultValuedAttr<DictionaryAttr, "{}">:$options);
  let results = (outs TransformHandleTypeInterface:$result);
  let assemblyFormat = "$pass_name (`with` `options` `=` custom<PassOptions>($options)^)? "
      # "`to` $target attr-dict `:` functional-type(operands, results)";
}

#endif
