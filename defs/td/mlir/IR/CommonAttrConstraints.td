// Constraints on attributes.

#ifndef COMMON_ATTR_CONSTRAINTS_TD
#define COMMON_ATTR_CONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  string description = "";
  string cppNamespace = "";

  // The attribute's class, the type that an accessor gives, and the way from one to the other.
  code storageType = ?;
  code returnType = ?;
  code convertFromStorage = "$_self.getValue()";

  // Makes the attribute from the value `$0`, which is how `defaultValue` is read.
  code constBuilderCall = ?;
  string defaultValue = ?;
  bit isOptional = 0;

  // The attribute's type where it is fixed; custom syntax then leaves it out.
  Type valueType = ?;
  // The constraint that this one wraps.
  Attr baseAttr = ?;
}

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

// Wrappers.

class _Wrapped<Attr inner, Pred test, string text> : Attr<test, text> {
  let baseAttr = inner;
  let description = inner.description;
  let storageType = inner.storageType;
  let returnType = inner.returnType;
  let convertFromStorage = inner.convertFromStorage;
  let constBuilderCall = inner.constBuilderCall;
  let valueType = inner.valueType;
}

class OptionalAttr<Attr attr> : _Wrapped<attr, attr.predicate, attr.summary> {
  let isOptional = 1;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage
      = "$_self ? " # returnType # "(" # attr.convertFromStorage # ") : (::std::nullopt)";
  let constBuilderCall = ?;
}

// The op stores the default when the attribute is not given.
class DefaultValuedAttr<Attr attr, string val> : _Wrapped<attr, attr.predicate, attr.summary> {
  let defaultValue = val;
}

// The attribute may stay absent; its accessor then gives the default.
class DefaultValuedOptionalAttr<Attr attr, string val>
    : _Wrapped<attr, attr.predicate, attr.summary> {
  let defaultValue = val;
  let isOptional = 1;
}

class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : _Wrapped<attr, And<!listconcat([attr.predicate], !foreach(c, constraints, c.predicate))>,
               !foldl(attr.summary, constraints, text, c, text # " " # c.summary)> {
  list<AttrConstraint> attrConstraints = constraints;
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
}

// Combinations.

def AnyAttr : Attr<CPred<"true">, "any attribute"> {
  let storageType = "::mlir::Attribute";
  let returnType = storageType;
  let convertFromStorage = "$_self";
  let constBuilderCall = "$0";
}

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>,
           !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "),
               summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
  let returnType = cppType;
  let convertFromStorage = fromStorage;
}

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>,
                     !interleave(!foreach(c, constraints, c.summary), " and ")>;

// Builtin attributes that hold one value.

// Stored as the builtin class `name`. The accessor gives `value`, or the attribute if that is "".
class _Stored<string name, Pred test, string text, string value = "", code build = ?>
    : Attr<test, text> {
  let storageType = "::mlir::" # name;
  let returnType = !if(!empty(value), "::mlir::" # name, value);
  let convertFromStorage = !if(!empty(value), "$_self", "$_self.getValue()");
  let constBuilderCall = build;
}

class _Builtin<string name, string text, string value = "", code build = ?>
    : _Stored<name, _Isa<name>, text, value, build>;

let valueType = I1 in
def BoolAttr : _Builtin<"BoolAttr", "bool attribute", "bool", "$_builder.getBoolAttr($0)">;

let valueType = Index in
def AffineMapAttr : _Builtin<"AffineMapAttr", "AffineMap attribute", "::mlir::AffineMap",
                             "::mlir::AffineMapAttr::get($0)">;

let convertFromStorage = "::mlir::Location($_self)" in
def LocationAttr : _Builtin<"LocationAttr", "location attribute", "::mlir::Location", "$0">;

def APIntAttr : _Builtin<"IntegerAttr", "arbitrary integer attribute", "::mlir::APInt", ?>;

defvar _buildSymbolRef = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)";

let valueType = NoneType in {
  def UnitAttr : _Builtin<"UnitAttr", "unit attribute", "bool",
                          "(($0) ? $_builder.getUnitAttr() : nullptr)"> {
    let convertFromStorage = "$_self != nullptr";
    let defaultValue = "false";
    let isOptional = 1;
  }

  def IntegerSetAttr : _Builtin<"IntegerSetAttr", "IntegerSet attribute", "::mlir::IntegerSet",
                                "::mlir::IntegerSetAttr::get($0)">;
  def SymbolRefAttr : _Builtin<"SymbolRefAttr", "symbol reference attribute", "", _buildSymbolRef>;
  def FlatSymbolRefAttr : _Builtin<"FlatSymbolRefAttr", "flat symbol reference attribute",
                                   "::llvm::StringRef", _buildSymbolRef>;

  class StringBasedAttr<Pred condition, string descr>
      : _Stored<"StringAttr", condition, descr, "::llvm::StringRef", "$_builder.getStringAttr($0)">;
  class DictionaryAttrBase<Pred condition, string summary>
      : _Stored<"DictionaryAttr", condition, summary, "", "$_builder.getDictionaryAttr($0)">;
  class ArrayAttrBase<Pred condition, string summary>
      : _Stored<"ArrayAttr", condition, summary, "", "$_builder.getArrayAttr($0)">;
}

def DictionaryAttr
    : DictionaryAttrBase<_Isa<"DictionaryAttr">, "dictionary of named attribute values">;

def StrAttrPred : _Isa<"StringAttr">;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;

// `$_self` is the builtin class `name`, and what `path` takes from it passes `test`.
class _PartIs<string name, string path, Pred test>
    : And<[_Isa<name>,
           SubstLeaves<"$_self", "::llvm::cast<::mlir::" # name # ">($_self)." # path, test>]>;

class TypedStrAttr<Type ty> : StringBasedAttr<_PartIs<"StringAttr", "getType()", ty.predicate>,
                                              "string attribute of " # ty.summary> {
  let valueType = ty;
}

class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
    : _Stored<"TypeAttr",
              _PartIs<"TypeAttr", "getValue()",
                      And<[CPred<"::llvm::isa<" # retType # ">($_self)">, typePred]>>,
              summary, retType, ?> {
  let convertFromStorage = "::llvm::cast<" # retType # ">($_self.getValue())";
  let valueType = NoneType;
}

let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
  class TypeAttrOf<Type ty>
      : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;
}

// Numbers of one type.

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<condition, descr> {
  let valueType = attrValType;
  let storageType = "::mlir::" # attrKind;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
}

class _Number<Type type, string kind, string value, string text>
    : TypedAttrBase<type, kind, _PartIs<kind, "getType()", type.predicate>, text> {
  let returnType = value;
}

class FloatAttrBase<F attrValType, string descr>
    : _Number<attrValType, "FloatAttr", "::llvm::APFloat", descr>;
class SignlessIntegerAttrBase<I attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", "::llvm::APInt", descr>;
class SignedIntegerAttrBase<SI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", "::llvm::APInt", descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", "::llvm::APInt", descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", "::llvm::APInt", descr> {
  let constBuilderCall = ?;
}

class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr> {
  let convertFromStorage = "$_self.getValue().getZExtValue()";
  let returnType = retType;
}

class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr> {
  let convertFromStorage = "$_self.getValue().getSExtValue()";
  let returnType = retType;
}

class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr> {
  let convertFromStorage = "$_self.getValue().getZExtValue()";
  let returnType = retType;
}

foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "u" # signed);
  def "AnyI" # width # "Attr"
      : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), width # "-bit integer attribute">;
  def "I" # width # "Attr" : TypedSignlessIntegerAttrBase<
      !cast<I>("I" # width), unsigned, width # "-bit signless integer attribute">;
  def "SI" # width # "Attr" : TypedSignedIntegerAttrBase<
      !cast<SI>("SI" # width), signed, width # "-bit signed integer attribute">;
  def "UI" # width # "Attr" : TypedUnsignedIntegerAttrBase<
      !cast<UI>("UI" # width), unsigned, width # "-bit unsigned integer attribute">;
}

def IndexAttr : _Number<Index, "IntegerAttr", "::llvm::APInt", "index attribute">;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

// Dense arrays and shaped constants.

class ElementsAttrBase<Pred condition, string summary>
    : _Stored<"ElementsAttr", condition, summary, "", ?>;

def ElementsAttr : ElementsAttrBase<_Isa<"ElementsAttr">, "constant vector/tensor attribute">;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : ElementsAttrBase<_Isa<denseAttrName>, summaryName # " dense array attribute"> {
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let storageType = "::mlir::" # denseAttrName;
}

def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;
foreach width = [8, 16, 32, 64] in {
  defvar name = "DenseI" # width # "ArrayAttr";
  def "" # name : DenseArrayAttrBase<name, "int" # width # "_t", "i" # width>;
}

class _DenseElements<string name, Pred test, string text> : ElementsAttrBase<test, text> {
  let storageType = "::mlir::" # name;
  let returnType = "::mlir::" # name;
}

class _ElementsAre<string test>
    : CPred<"::llvm::cast<::mlir::DenseElementsAttr>($_self).getType().getElementType()." # test>;

// What a shaped constant of `dims` and `element` needs: a check of its shape, and a builder.
class _Tensor<list<int> dims, Type element> {
  defvar sizes = !interleave(dims, ", ");
  string text = " elements attribute of shape [" # sizes # "]";
  Pred hasShape = CPred<"::llvm::cast<::mlir::DenseElementsAttr>($_self).getType().getShape() == "
                        "::llvm::ArrayRef<int64_t>({" # sizes # "})">;
  code build = "::mlir::DenseElementsAttr::get(::mlir::RankedTensorType::get({" # sizes # "}, "
               # element.builderCall # "), ::llvm::ArrayRef($0))";
}

class IntElementsAttrBase<Pred condition, string summary>
    : _DenseElements<"DenseIntElementsAttr", And<[_Isa<"DenseIntElementsAttr">, condition]>,
                     summary>;

class IntElementsAttrOf<int width>
    : IntElementsAttrBase<_ElementsAre<"isInteger(" # width # ")">,
                          width # "-bit integer elements attribute">;

class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<_ElementsAre<"isSignlessInteger(" # width # ")">,
                          width # "-bit signless integer elements attribute"> {
  let constBuilderCall = _Tensor<[], I<width>>.build;
}

class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  defvar tensor = _Tensor<dims, I<width>>;
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, tensor.hasShape]>;
  let summary = width # "-bit signless int" # tensor.text;
  let constBuilderCall = tensor.build;
}

class FloatElementsAttr<int width>
    : _DenseElements<"DenseElementsAttr",
                     And<[_Isa<"DenseFPElementsAttr">, _ElementsAre<"isF" # width # "()">]>,
                     width # "-bit float elements attribute"> {
  let constBuilderCall = _Tensor<[], F<width>>.build;
}

class RankedFloatElementsAttr<int width, list<int> dims>
    : _DenseElements<"DenseFPElementsAttr",
                     And<[FloatElementsAttr<width>.predicate, _Tensor<dims, F<width>>.hasShape]>,
                     width # "-bit float" # _Tensor<dims, F<width>>.text> {
  let constBuilderCall = _Tensor<dims, F<width>>.build;
}

class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;

def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "integer elements attribute">;
def IndexElementsAttr : IntElementsAttrBase<_ElementsAre<"isIndex()">, "index elements attribute">;
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;
def I32ElementsAttr : SignlessIntElementsAttr<32>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;
def F64ElementsAttr : FloatElementsAttr<64>;
def StringElementsAttr : _DenseElements<"DenseElementsAttr", _Isa<"DenseStringElementsAttr">,
                                        "string elements attribute">;

// Arrays of attributes.

defvar _asArray = "::llvm::cast<::mlir::ArrayAttr>($_self)";

def ArrayAttr : ArrayAttrBase<_Isa<"ArrayAttr">, "array attribute">;

class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<
          And<[ArrayAttr.predicate,
               Concat<!strconcat("::llvm::all_of(", _asArray)
                      # ", [&](::mlir::Attribute item) { return ",
                      SubstLeaves<"$_self", "item", element.predicate>, "; })">]>,
          summary> {
  Attr elementAttr = element;
}

class _ArrayOf<Attr element, string noun, string builderName>
    : TypedArrayAttrBase<element, noun # " array attribute"> {
  let constBuilderCall = "$_builder.get" # builderName # "ArrayAttr($0)";
}

def AffineMapArrayAttr : _ArrayOf<AffineMapAttr, "AffineMap", "AffineMap">;
def BoolArrayAttr : _ArrayOf<BoolAttr, "1-bit boolean", "Bool">;
def F32ArrayAttr : _ArrayOf<F32Attr, "32-bit float", "F32">;
def F64ArrayAttr : _ArrayOf<F64Attr, "64-bit float", "F64">;
def I32ArrayAttr : _ArrayOf<I32Attr, "32-bit integer", "I32">;
def I64ArrayAttr : _ArrayOf<I64Attr, "64-bit integer", "I64">;
def LocationArrayAttr : _ArrayOf<LocationAttr, "location", "">;
def StrArrayAttr : _ArrayOf<StrAttr, "string", "Str">;
def TypeArrayAttr : _ArrayOf<TypeAttr, "type", "Type">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def IndexListArrayAttr
    : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;

let returnType = "::llvm::SmallVector<int64_t, 8>", convertFromStorage = _native in
def I64SmallVectorArrayAttr : _ArrayOf<I64Attr, "64-bit integer", "I64">;

let constBuilderCall = ? in {
  def SymbolRefArrayAttr : _ArrayOf<SymbolRefAttr, "symbol ref", "">;
  def FlatSymbolRefArrayAttr : _ArrayOf<FlatSymbolRefAttr, "flat symbol ref", "">;
}

// A value that is computed from the op, not stored in it.

class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "derived attribute"> {
  code body = b;
  let convertFromStorage = convert;
  let returnType = ret;
}

class DerivedTypeAttr<code body>
    : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

// One given value, for patterns.

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>,
                     "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}

class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

// Clauses for `ConfinedAttr`. Each relies on the confined constraint for the attribute's class.

defvar _asInteger = "::llvm::cast<::mlir::IntegerAttr>($_self)";

class _Clause<string test, string text> : AttrConstraint<CPred<test>, text>;

class IntMinValue<int n> : _Clause<_asInteger # ".getInt() >= " # n, "whose minimum value is " # n>;
class IntMaxValue<int n> : _Clause<_asInteger # ".getInt() <= " # n, "whose maximum value is " # n>;
class IntNEQValue<int n> : _Clause<_asInteger # ".getInt() != " # n, "whose value is not " # n>;
class IntIsOneOf<list<int> values>
    : AttrConstraint<Or<!foreach(n, values, CPred<_asInteger # ".getInt() == " # n>)>,
                     "whose value is one of {" # !interleave(values, ", ") # "}">;

def IntNonNegative
    : _Clause<!strconcat("!", _asInteger) # ".getValue().isNegative()",
              "whose value is non-negative">;
def IntPositive
    : _Clause<_asInteger # ".getValue().isStrictlyPositive()", "whose value is positive">;
def IntPowerOf2
    : _Clause<_asInteger # ".getValue().isPowerOf2()", "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class _Count<string name, string comparison, string words, int n>
    : _Clause<"::llvm::cast<::mlir::" # name # ">($_self).size() " # comparison # " " # n,
              "with " # words # " " # n # " elements">;

class ArrayCount<int n> : _Count<"ArrayAttr", "==", "exactly", n>;
class ArrayMinCount<int n> : _Count<"ArrayAttr", ">=", "at least", n>;
class ArrayMaxCount<int n> : _Count<"ArrayAttr", "<=", "at most", n>;
class DenseArrayCount<int n> : _Count<"DenseArrayAttr", "==", "exactly", n>;
class DenseArrayMinCt<int n> : _Count<"DenseArrayAttr", ">=", "at least", n>;
class DenseArrayMaxCt<int n> : _Count<"DenseArrayAttr", "<=", "at most", n>;

class _Items<DenseArrayAttrBase array>
    : StrFunc<"::llvm::cast<" # array.storageType # ">($_self).asArrayRef()">;

class _EachItem<DenseArrayAttrBase array, string test, string text>
    : _Clause<"::llvm::all_of(" # _Items<array>.result # ", [&](auto item) { return item " # test
              # "; })", text>;

class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : _EachItem<arrayType, ">= 0", "whose value is non-negative">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : _EachItem<arrayType, "> 0", "whose value is positive">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : _Clause<"::llvm::is_sorted(" # _Items<arrayType>.result # ")",
              "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<
          And<[DenseArraySorted<arrayType>.predicate,
               SubstLeaves<"$_items", _Items<arrayType>.result,
                           CPred<"std::adjacent_find(std::begin($_items), std::end($_items)) == "
                                 "std::end($_items)">>]>,
          "should be in increasing order">;

class _NthInteger<int index, list<string> tests, string text>
    : AttrConstraint<
          And<!listconcat([CPred<_asArray # ".size() > " # index>],
                          !foreach(test, tests,
                                   CPred<!strconcat("::llvm::cast<::mlir::IntegerAttr>(", _asArray)
                                         # "["
                                         # index # "]).getInt() " # test>))>,
          "whose " # index # "-th element must be " # text>;

class IntArrayNthElemEq<int index, int value> : _NthInteger<index, ["== " # value], "" # value>;
class IntArrayNthElemMinValue<int index, int min>
    : _NthInteger<index, [">= " # min], "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max>
    : _NthInteger<index, ["<= " # max], "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : _NthInteger<index, [">= " # min, "<= " # max], "at least " # min # " and at most " # max>;

#endif
