// Result types and shapes that follow from an op's inputs.

#ifndef MLIR_INFERTYPEOPINTERFACE
#define MLIR_INFERTYPEOPINTERFACE

include "mlir/IR/OpBase.td"

def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;

// What is known of an op before it exists, and then the list to fill.
class _InferenceArguments<string operandsType, dag output> {
  dag all = !con((ins "::mlir::MLIRContext *":$context,
                      "::std::optional<::mlir::Location>":$location,
                      operandsType:$operands, "::mlir::DictionaryAttr":$attributes,
                      "::mlir::OpaqueProperties":$properties, "::mlir::RegionRange":$regions),
                 output);
}

let cppNamespace = "::mlir" in {

def InferTypeOpInterface : OpInterface<"InferTypeOpInterface"> {
  let description = "An op that works out its own result types.";
  let verify = _native;
  let verifyWithRegions = 1;
  defvar types = "::llvm::SmallVectorImpl<::mlir::Type> &";
  let methods = [
    StaticInterfaceMethod<"Gives the result types.", "::llvm::LogicalResult", "inferReturnTypes",
        _InferenceArguments<"::mlir::ValueRange", (ins types:$inferredReturnTypes)>.all>,
    _DefaultedStatic<"Checks given result types, and may sharpen them.", "::llvm::LogicalResult",
        "refineReturnTypes",
        _InferenceArguments<"::mlir::ValueRange", (ins types:$returnTypes)>.all>,
    StaticInterfaceMethod<"Whether actual types agree with inferred ones.", "bool",
        "isCompatibleReturnTypes", (ins "::mlir::TypeRange":$lhs, "::mlir::TypeRange":$rhs),
        _native, _native>,
  ];
}

def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface"> {
  let description = "An op that works out parts of its shaped result types.";
  let methods = [
    _DefaultedStatic<"Gives each result's shape and element type, as far as known.",
        "::llvm::LogicalResult", "inferReturnTypeComponents",
        _InferenceArguments<"::mlir::ValueShapeRange",
            (ins "::llvm::SmallVectorImpl<::mlir::ShapedTypeComponents> &":$inferredReturnShapes)
        >.all>,
    _Failing<"Builds ops that compute each result's shape.", "::llvm::LogicalResult",
        "reifyReturnTypeShapes",
        (ins "::mlir::OpBuilder &":$builder, "::mlir::ValueRange":$operands,
             "::llvm::SmallVectorImpl<::mlir::Value> &":$reifiedReturnShapes)>,
  ];
}

def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface"> {
  let description = "An op that can express its results' sizes through its operands.";
  let methods = [
    _Failing<"Builds the sizes of all results.", "::llvm::LogicalResult", "reifyResultShapes",
        (ins "::mlir::OpBuilder &":$builder,
             "::mlir::ReifiedRankedShapedTypeDims &":$reifiedReturnShapes)>,
    _Defaulted<"Builds the sizes of one result.",
        "::llvm::FailureOr<::llvm::SmallVector<::mlir::OpFoldResult>>", "reifyShapeOfResult",
        (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex)>,
    _Defaulted<"Builds one size.", "::llvm::FailureOr<::mlir::OpFoldResult>", "reifyDimOfResult",
        (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex, "int":$dim)>,
  ];
}

}

// Ways to implement those interfaces. In C++, the `Adaptor` forms take the inputs as one value.

defvar _inferTypes = DeclareOpInterfaceMethods<InferTypeOpInterface>;
defvar _components = ["inferReturnTypeComponents"];
defvar _componentsAndShapes = _components # ["reifyReturnTypeShapes"];

class InferTypeOpAdaptorBase<code additionalDecls = [{}]>
    : TraitList<[_inferTypes, NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;

def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible
    : InferTypeOpAdaptorBase<"static bool isCompatibleReturnTypes(TypeRange, TypeRange);">;

class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferShapedTypeOpAdaptor">]>;

def InferShapedTypeOpAdaptor : InferShapedTypeOpAdaptorBase<_components>;
def InferShapedTypeOpAdaptorWithReify : InferShapedTypeOpAdaptorBase<_componentsAndShapes>;

// The results are tensors made from the inferred parts.

class InferTensorTypeBase<list<string> overridenMethods = []>
    : TraitList<[_inferTypes,
                 DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[_inferTypes, InferShapedTypeOpAdaptorBase<overridenMethods>,
                 NativeOpTrait<"InferTensorType">]>;

def InferTensorType : InferTensorTypeBase<_components>;
def InferTensorTypeWithReify : InferTensorTypeBase<_componentsAndShapes>;
def InferTensorTypeAdaptor : InferTensorTypeAdaptorBase<_components>;
def InferTensorTypeAdaptorWithReify : InferTensorTypeAdaptorBase<_componentsAndShapes>;

#endif
