// Encodings for MLIR's bytecode. opsmith has no bytecode; this lets such files be evaluated.

#ifndef BYTECODE_BASE
#define BYTECODE_BASE

include "mlir/IR/Utils.td"

def attr;
def none;
def type;

class Bytecode<string parse = "", string build = "", string print = "", string get = "",
               string t = ""> {
  string cType = t;
  string cBuilder = build;
  string cGetter = get;
  string cParser = parse;
  string cPrinter = print;
  string printerPredicate = "";
}

// `t`, with one field replaced.

class _Like<Bytecode t> : Bytecode<t.cParser, t.cBuilder, t.cPrinter, t.cGetter, t.cType>;
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : _Like<t> { let cBuilder = b; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : _Like<t> { let cGetter = g; }
class WithParser<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cParser = p; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cPrinter = p; }
class WithType<string ty = "", Bytecode t = Bytecode<>> : _Like<t> { let cType = ty; }

// Members of an encoding.

class _Member<string held, string detail = "">
    : WithParser<!strconcat(_native, detail), Bytecode<"", _native, _native, "", held>>;

class AttributeKind : _Member<"">;
class TypeKind : _Member<"">;
class KnownSemanticsAPFloat<string s> : _Member<"FailureOr<APFloat>", s>;
class KnownWidthAPInt<string s> : _Member<"FailureOr<APInt>", s>;
class LocalVar<string t, string d> : _Member<t, d>;
class ResourceHandle<string s> : _Member<"FailureOr<" # s # ">">;
class CompositeBytecode<string t = ""> : WithType<t>;
class List<Bytecode t> : WithGetter<"$_member", t>;

class Array<Bytecode t> {
  Bytecode elemT = t;
  string cBuilder = _native;
}

def Attribute : AttributeKind;
def Type : TypeKind;
def Blob : _Member<"ArrayRef<char>">;
def Bool : _Member<"bool">;
def SignedVarInt : _Member<"int64_t">;
def VarInt : _Member<"uint64_t">;
def BoolList : List<Bool>;
def SignedVarIntList : List<SignedVarInt>;

// The encoding of one attribute or type, and the lists of them that a dialect has.

class DialectAttrOrType<dag d> {
  string cType = "";
  string postProcess = "";
  dag members = d;
}

class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind;
class DialectType<dag d> : DialectAttrOrType<d>, TypeKind;
def ReservedOrDead : DialectAttrOrType<(none)>;

class _Encodings<string name> {
  string dialect = name;
  list<DialectAttrOrType> elems;
}

class DialectAttributes<string d> : _Encodings<d>;
class DialectTypes<string d> : _Encodings<d>;

#endif
