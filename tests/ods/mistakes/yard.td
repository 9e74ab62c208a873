// What the cases build on.
#ifndef YARD_TD
#define YARD_TD
include "mlir/IR/OpBase.td"

def Yard_Dialect : Dialect {
  let name = "yard";
  let cppNamespace = "::yard";
}

class Yard_Op<string mnemonic, list<Trait> traits = []> : Op<Yard_Dialect, mnemonic, traits>;

class Yard_Type<string name, list<Trait> traits = []> : TypeDef<Yard_Dialect, name, traits> {
  let typeName = "yard." # !tolower(name);
}

class Yard_Attr<string name, list<Trait> traits = []> : AttrDef<Yard_Dialect, name, traits> {
  let attrName = "yard." # !tolower(name);
}
#endif
