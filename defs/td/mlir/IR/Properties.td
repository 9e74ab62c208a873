// Properties: plain values that an op holds beside its attributes.

#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"

class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  string storageType = storageTypeParam;
  string defaultValue = "";
  // The property that this one gives a default or a further check.
  Property baseProperty = ?;

  // Its custom syntax. Only a property with an `optionalParser` can begin an optional group.
  code parser = _native;
  code optionalParser = "";
  code printer = "$_printer << $_storage";

  // Its generic syntax, as an attribute.
  code convertToAttribute = "return convertToAttribute($_ctxt, $_storage);";
  code convertFromAttribute = "return convertFromAttribute($_storage, $_attr, $_diag);";

  // For C++ back ends only.
  code assignToStorage = "$_storage = $_value";
  code convertFromStorage = "$_storage";
  code hashProperty = "";
  code readFromMlirBytecode = _native;
  code writeToMlirBytecode = _native;
  string storageTypeValueOverride = "";
}

defvar readMlirBytecodeUsingConvertFromAttribute = _native;
defvar writeMlirBytecodeWithConvertToAttribute = _native;

// Scalars.

let optionalParser = _native, printer = _native in {
  class IntProp<string storageTypeParam, string desc = "">
      : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)>;

  class _cls_BoolProp : IntProp<"bool", "boolean">;

  class _cls_StringProp : Property<"std::string", "string", "::llvm::StringRef"> {
    let assignToStorage = _native;
    let convertFromStorage = _native;
  }

  class _cls_UnitProp : Property<"bool", "unit property"> {
    let defaultValue = "false";
    let convertToAttribute = _native;
    let convertFromAttribute = _native;
  }
}

def BoolProp : _cls_BoolProp;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def StringProp : _cls_StringProp;
def UnitProp : _cls_UnitProp;

// Wrappers that keep the storage and the syntax.

class _WrappedProp<Property inner>
    : Property<inner.storageType, inner.summary, inner.interfaceType> {
  let baseProperty = inner;
  let description = inner.description;
  let predicate = inner.predicate;
  let defaultValue = inner.defaultValue;
  let parser = inner.parser;
  let optionalParser = inner.optionalParser;
  let printer = inner.printer;
  let convertToAttribute = inner.convertToAttribute;
  let convertFromAttribute = inner.convertFromAttribute;
  let assignToStorage = inner.assignToStorage;
  let convertFromStorage = inner.convertFromStorage;
  let hashProperty = inner.hashProperty;
  let readFromMlirBytecode = inner.readFromMlirBytecode;
  let writeToMlirBytecode = inner.writeToMlirBytecode;
  let storageTypeValueOverride = inner.storageTypeValueOverride;
}

class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : _WrappedProp<p> {
  let storageTypeValueOverride = storageDefault;
  let defaultValue = default;
}

class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _WrappedProp<p> {
  let summary = !if(!empty(newSummary), p.summary, newSummary);
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
}

class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}

// Containers. The back end tells the two forms of an optional by `some<` in the printer's text.

let convertToAttribute = _native, convertFromAttribute = _native in {
  // Written `[a, b]`.
  class ArrayProp<Property elem = Property<>, string newSummary = "">
      : Property<"::llvm::SmallVector<" # elem.storageType # ">",
                 !if(!empty(newSummary), "array of " # elem.summary, newSummary),
                 "::llvm::ArrayRef<" # elem.storageType # ">"> {
    let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
                        Concat<"::llvm::all_of($_self, [](" # elem.interfaceType
                                   # " item) { return ",
                               SubstLeaves<"$_self", "item", elem.predicate>, "; })">);
    let printer = _native # elem.printer;
    let optionalParser = _native;
    let assignToStorage = _native;
    let convertFromStorage = _native;
  }

  // Written `none` or `some<a>`. The `some<>` is dropped where `a` can be told from `none`.
  class OptionalProp<Property p, bit canDelegateParsing = 1>
      : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
                 "std::optional<" # p.interfaceType # ">"> {
    defvar bare = !and(canDelegateParsing, !empty(p.defaultValue), !not(!empty(p.optionalParser)));
    let defaultValue = "std::nullopt";
    let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                        Or<[CPred<"!$_self.has_value()">,
                            SubstLeaves<"$_self", "(*($_self))", p.predicate>]>);
    defvar form = _native # !if(bare, "", "/* some<> */");
    let parser = form;
    let printer = form # p.printer;
    let optionalParser = _native;
    assert !or(!not(bare), !eq(defaultValue, "std::nullopt")),
           "an OptionalProp with a default of its own needs canDelegateParsing = 0";
  }
}

// An array whose generic form is a dense array.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary> {
  let convertToAttribute = Property<>.convertToAttribute;
  let convertFromAttribute = Property<>.convertFromAttribute;
}

// The longer names that MLIR still accepts.

class _RenamedTo<string name> : Deprecated<"write " # name # " instead">;

def BoolProperty : _cls_BoolProp, _RenamedTo<"BoolProp">;
def I32Property : IntProp<"int32_t">, _RenamedTo<"I32Prop">;
def I64Property : IntProp<"int64_t">, _RenamedTo<"I64Prop">;
def StringProperty : _cls_StringProp, _RenamedTo<"StringProp">;
def UnitProperty : _cls_UnitProp, _RenamedTo<"UnitProp">;

class IntProperty<string storageTypeParam, string desc = "">
    : IntProp<storageTypeParam, desc>, _RenamedTo<"IntProp">;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, _RenamedTo<"DefaultValuedProp">;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, _RenamedTo<"ConfinedProp">;
class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, _RenamedTo<"ArrayProp">;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, _RenamedTo<"IntArrayProp">;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, _RenamedTo<"OptionalProp">;

#endif
