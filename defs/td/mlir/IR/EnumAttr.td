// Enums and flag sets, and their use as attributes and properties.

#ifndef ENUMATTR_TD
#define ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// A case has a `symbol` for code, a `str` for IR text, and a `value`.
class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
}

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;

// Cases with `Attr` in their name are also constraints on an integer attribute.
class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # strVal> {
  let predicate = CPred<_asInteger # ".getValue().eq(::llvm::APInt(" # intType.bitwidth # ", "
                        # intVal # "))">;
}

class I32EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I32, sym, str, val>;
class I64EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I64, sym, str, val>;

// Cases of a flag set: any mask, the empty one, the bit at `pos`, or a union of other cases.

class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # str>;

class _Bit<int pos, int width> {
  int mask = !shl(1, pos);
  assert !and(!le(0, pos), !lt(pos, width)), "bit position larger than underlying storage";
}

class _Union<list<BitEnumCaseBase> members> {
  int mask = !foldl(0, members, union, member, !or(union, member.value));
}

class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width>
    : BitEnumCaseBase<sym, _Bit<pos, width>.mask, str, width>;
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumCaseBase<sym, _Union<cases>.mask, str, !head(cases).width>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, _Bit<pos, intType.bitwidth>.mask, str>;
class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, _Union<cases>.mask, str>;

// Enums.

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # className;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;

  // For C++ back ends only.
  string underlyingType = "uint" # width # "_t";
  string maxEnumValFnName = "getMaxEnumValFor" # name;
  string stringToSymbolFnName = "symbolize" # name;
  string underlyingToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
}

// `given`, or else a summary that lists the values.
class _EnumSummary<string given, string type, list<EnumCase> cases>
    : StrFunc<!if(!empty(given),
                  "allowed " # type # " cases: " # !interleave(!foreach(c, cases, c.value), ", "),
                  given)>;

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, _EnumSummary<summary, "i" # width, cases>.result, cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 64>;

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = _Union<cases>.mask;

  // What stands between two flags in IR text.
  string separator = "|";
  assert !ge(!find(!subst(",", "|", separator), "|"), 0),
         "separator must contain '|' or ',' for parameter parsing";

  // Prints a group's name in place of its members.
  bit printBitEnumPrimaryGroups = 0;
  // Prints a set of several flags as one string.
  bit printBitEnumQuoted = 0;
}

let symbolToStringFnRetType = "std::string" in
class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;

// Enums stored in a builtin integer attribute.

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<?, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  let valueType = baseAttrClass.valueType;

  // Gives the attribute a class of its own, whose value is the enum and not an integer.
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";

  defvar specialized = cppNamespace # "::" # specializedAttrClassName;
  let predicate = !if(genSpecializedAttr, CPred<"::llvm::isa<" # specialized # ">($_self)">,
                      baseAttrClass.predicate);
  let storageType = !if(genSpecializedAttr, specialized, baseAttrClass.storageType);
  let returnType = !if(genSpecializedAttr, cppNamespace # "::" # className,
                       baseAttrClass.returnType);
  let constBuilderCall = !if(genSpecializedAttr, specialized # "::get($_builder.getContext(), $0)",
                             baseAttrClass.constBuilderCall);

  // Its syntax as a parameter of a type or attribute.
  string parameterParser = ?;
  string parameterPrinter = ?;
}

class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[_PartIs<"IntegerAttr", "getType()", intType.predicate>,
                       Or<!foreach(c, cases, c.predicate)>]>;
}

class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[_PartIs<"IntegerAttr", "getType()", intType.predicate>,
                       CPred<!strconcat("(", _asInteger) # ".getValue().getZExtValue() & ~("
                             # _Union<cases>.mask # ")) == 0">]>;
}

class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases,
                   IntEnumAttrBase<intType, cases,
                                   _EnumSummary<summary, intType.summary, cases>.result>> {
  let parameterParser = _native;
  let parameterPrinter = "$_printer << " # symbolToStringFnName # "($_self)";
}

class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, BitEnumAttrBase<intType, cases, summary>>, BitEnumBase<cases> {
  let parameterParser = _native;
  let parameterPrinter = "$_printer << " # symbolToStringFnName # "($_self)";
  let printBitEnumQuoted = 1;
  let symbolToStringFnRetType = "std::string";
  string parseSeparatorFn
      = !if(!lt(!find(separator, "|"), 0), "parseOptionalComma", "parseOptionalVerticalBar");
}

class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases>
    : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases>
    : IntEnumAttr<I64, name, summary, cases>;

class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

// Flag sets of 8 bits.

class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I8, name, summary, cases>;

// Flag sets of 16 bits.

class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I16, name, summary, cases>;

// Flag sets of 32 bits.

class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I32, name, summary, cases>;

// Flag sets of 64 bits.

class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I64, sym, cases, str>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I64, name, summary, cases>;

// Enums stored in an attribute of the dialect's own.

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<enumInfo.cppNamespace # "::" # enumInfo.className,
                    "an enum of type " # enumInfo.className> {
  defvar hasSyntax = !isa<EnumAttrInfo>(enumInfo);
  let parser = !if(hasSyntax, !cast<EnumAttrInfo>(enumInfo).parameterParser, ?);
  let printer = !if(hasSyntax, !cast<EnumAttrInfo>(enumInfo).parameterPrinter, ?);
}

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let assemblyFormat = "$value";
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let cppNamespace = enumInfo.cppNamespace;
  let convertFromStorage = "$_self.getValue()";
  let returnType = enumInfo.cppNamespace # "::" # enumInfo.className;
  let constBuilderCall = cppNamespace # "::" # cppClassName # "::get($_builder.getContext(), $0)";
}

// Enums stored in a property.

class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let description = enumInfo.description;
  let predicate = !if(
      !isa<BitEnumBase>(enum),
      CPred<"(static_cast<" # enum.underlyingType # ">($_self) & ~"
            # !cast<BitEnumBase>(enum).validBits # ") == 0">,
      Or<!foreach(c, enum.enumerants, CPred<"$_self == " # enum.cppType # "::" # c.symbol>)>);
  let optionalParser = _native;
  let convertToAttribute = _native;
  let convertFromAttribute = _native;
}

// Its generic form may also be `attributeForm`, and is printed so with `storeInCustomAttribute`.
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  bit storeInCustomAttribute = 0;
  Attr attrForm = attributeForm;
}

// Written `name<value>`.
let printer = _native in {
  class NamedEnumProp<EnumInfo enumInfo, string name>
      : EnumProp<enumInfo> { string mnemonic = name; }
  class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
      : EnumPropWithAttrForm<enumInfo, attributeForm> { string mnemonic = name; }
}

// One given case, for patterns. `case` is spelled as in IR text; flags are joined by `|`.

class _OneCase<EnumInfo info, string text> {
  defvar found = !filter(c, info.enumerants, !eq(c.str, text));
  string expr = info.cppType # "::" # !if(!empty(found), "", !head(found).symbol);
  assert !not(!empty(found)), "failed to find enum-case '" # text # "'";
}

class _Cases<EnumInfo info, string text> {
  defvar bar = !if(!isa<BitEnumBase>(info), !find(text, "|"), -1);
  string expr = !if(!lt(bar, 0), _OneCase<info, text>.expr,
                    _OneCase<info, !substr(text, 0, bar)>.expr # "|"
                        # _Cases<info, !substr(text, !add(bar, 1))>.expr);
}

class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute, _Cases<enumInfo, case>.expr>;

class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute,
                           !if(!isa<EnumInfo>(attribute), !cast<EnumInfo>(attribute),
                               !cast<EnumAttr>(attribute).enum),
                           case> {
  assert !or(!isa<EnumInfo>(attribute), !isa<EnumAttr>(attribute)),
         "attribute must be one of 'EnumAttr' or 'EnumInfo'";
}

#endif
