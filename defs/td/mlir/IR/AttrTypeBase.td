// A dialect's own types and attributes.

#ifndef ATTRTYPEBASE_TD
#define ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

// Traits.

class NativeAttrTrait<string name, code extraAttrDeclaration = [{}],
                      code extraAttrDefinition = [{}]>
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class NativeTypeTrait<string name, code extraTypeDeclaration = [{}],
                      code extraTypeDefinition = [{}]>
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;

class ParamNativeAttrTrait<string prop, string params>
    : ParamNativeTrait<prop, params, "Attribute">;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;

def MutableType : NativeTypeTrait<"IsMutable">;

// Extra constructors, for C++ back ends.

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  dag dagParams = parameters;
  string returnType = returnTypeStr;
  code body = bodyCode;
  bit hasInferredContextParam = 0;
}

class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;

let hasInferredContextParam = 1 in
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "",
                                           string returnType = "">
    : TypeBuilder<parameters, bodyCode, returnType>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;

// Parameters. A plain string that names a C++ type serves as one too.

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string summary = desc;
  string cppType = type;
  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  string cppStorageType = cppType;

  // A parameter with a default is optional, and is not printed while it has that value.
  string defaultValue = "";

  // Set where the syntax is not the usual one for the type.
  string parser = ?;
  string printer = ?;
  string syntax = ?;

  // For C++ back ends only.
  code allocator = ?;
  code comparator = ?;
  string convertFromStorage = "$_self";
}

class AttrParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;
class TypeParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;

class DefaultValuedParameter<string type, string value, string desc = "">
    : AttrOrTypeParameter<type, desc> { let defaultValue = value; }
class OptionalParameter<string type, string desc = "">
    : AttrOrTypeParameter<type, desc> { let defaultValue = cppStorageType # "()"; }

let comparator = _native in {
  class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
  class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
}

let allocator = _native in {
  class StringRefParameter<string desc = "", string value = "">
      : AttrOrTypeParameter<"::llvm::StringRef", desc> {
    let cppStorageType = "std::string";
    let defaultValue = value;
    let printer = "$_printer.printString($_self);";
  }

  class ArrayRefParameter<string arrayOf, string desc = "">
      : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
    let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
  }

  class OptionalArrayRefParameter<string arrayOf, string desc = "">
      : OptionalParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
    let comparator = _native;
    let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
  }

  class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
  class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc>
      : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;
}

// The attribute's own type, written after a colon.
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type",
                                 string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !cond(!not(!empty(typeBuilder)): typeBuilder,
                           !eq(derivedType, "::mlir::Type"): "::mlir::NoneType::get($_ctxt)",
                           true: "");
}

// Definitions.

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  string description = "";
  list<Trait> traits = defTraits;
  dag parameters = (ins);

  // The word after the dialect's prefix, and the syntax of what follows it.
  string mnemonic = ?;
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
  // Prints instances through an alias named after the mnemonic.
  bit genMnemonicAlias = 0;
  // Promises a hand-written check of the parameters.
  bit genVerifyDecl = 0;

  // For C++ back ends only.
  string cppBaseClassName = baseCppClass;
  list<AttrOrTypeBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  bit genAccessors = 1;
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  string storageClass = name # valueType # "Storage";
  string storageNamespace = "detail";
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [],
              string baseCppClass = "::mlir::Type">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string typeName = dialect.name # "." # mnemonic;
  string cppClassName = name # "Type";
  let cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  let builderCall = !if(!empty(parameters), "$_builder.getType<" # cppType # ">()", "");
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [],
              string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string attrName = dialect.name # "." # mnemonic;
  string cppClassName = name # "Attr";
  defvar qualified = dialect.cppNamespace # "::" # cppClassName;
  string cppType = qualified;
  let storageType = qualified;
  let returnType = qualified;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  let convertFromStorage = "::llvm::cast<" # cppType # ">($_self)";
}

class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
    : AttrDef<dialect, name, !listconcat(traits, [NativeAttrTrait<"IsLocation">]),
              "::mlir::LocationAttr">;

// An attribute that is a bracketed list of `eltName`.
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName,
                  list<Trait> traits = []> : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let constBuilderCall = "$_builder.getAttr<" # name # "Attr>($0)";
  let convertFromStorage = "$_self.getValue()";
  let returnType = "::llvm::ArrayRef<" # eltName # ">";
}

// Last, because it builds on the classes above.
include "opsmith/Extensions.td"

#endif
