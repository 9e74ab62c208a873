// What opsmith adds to ODS. This file works on top of either base library, ours or MLIR's.

#ifndef OPSMITH_EXTENSIONS_TD
#define OPSMITH_EXTENSIONS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Interfaces.td"

// A predicate decided by the Rust function at `path`. Its C++ text names nothing, so that a C++
// back end fails to compile and never skips the check.
class RustPred<string path> : CPred<"::opsmith::rustPredicate(\"" # path # "\", $_self)"> {
  string rustPath = path;
}

// A well-known attribute name, `dialect.userName`, and the kind of value that it holds.
// `valueAttrType` is the class of that value, such as "::mlir::IntegerAttr".
class NamedAttrDef<Dialect dialect, string name, string userName,
                   string valueAttrType = "::mlir::Attribute">
    : AttrDef<dialect, name, [], "::mlir::StringAttr"> {
  let mnemonic = userName;
  string scopedName = dialect.name # "." # mnemonic;
  string valueCppType = valueAttrType;

  // Full names of the ops that may carry the attribute. Empty allows every op.
  list<string> allowedOps = [];

  // Keeps the full name even on an op that has an attribute of its own called `userName`.
  bit alwaysScoped = false;

  // Among an op's arguments, the record stands for the value.
  let predicate = CPred<"::llvm::isa<" # valueAttrType # ">($_self)">;
  let storageType = valueAttrType;
  let returnType = valueAttrType;
  let convertFromStorage = "$_self";
}

// Marks a dialect that defines only some of the ops, types and attributes under its name. The rest
// count as those of an unknown dialect.
class PartialDialect;

// Marks an interface method whose return and argument types are Rust types. `rustBody` is the
// inside of the function's block; empty means that every implementer supplies the method.
class RustSignature<code rustBody> {
  code rustDefault = rustBody;
}

class RustMethod<string desc, string retTy, string methodName, dag args = (ins),
                 code rustBody = "">
    : InterfaceMethod<desc, retTy, methodName, args>, RustSignature<rustBody>;

class StaticRustMethod<string desc, string retTy, string methodName, dag args = (ins),
                       code rustBody = "">
    : StaticInterfaceMethod<desc, retTy, methodName, args>, RustSignature<rustBody>;

#endif
