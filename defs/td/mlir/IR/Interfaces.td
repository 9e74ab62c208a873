// Interfaces: sets of methods that ops, types, attributes or dialects implement.

#ifndef INTERFACES_TD
#define INTERFACES_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

// With `methodBody` the interface itself answers. With `defaultImplementation` an implementer may
// leave the method out.
class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                      code methodBody = [{}], code defaultImplementation = [{}]> {
  string name = methodName;
  string description = desc;
  dag arguments = args;
  string returnType = retTy;
  string defaultBody = defaultImplementation;
  string body = methodBody;
}

class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                            code methodBody = [{}], code defaultImplementation = [{}]>
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

// Methods of the core interfaces that an implementer may leave out.
let defaultBody = _native in {
  class _Defaulted<string desc, string retTy, string methodName, dag args = (ins)>
      : InterfaceMethod<desc, retTy, methodName, args>;
  class _DefaultedStatic<string desc, string retTy, string methodName, dag args = (ins)>
      : StaticInterfaceMethod<desc, retTy, methodName, args>;
}

// The same, where the default is a constant that carries over to Rust.
class _Failing<string desc, string retTy, string methodName, dag args = (ins)>
    : InterfaceMethod<desc, retTy, methodName, args, "", "return ::mlir::failure();">;
class _Succeeding<string desc, string retTy, string methodName, dag args = (ins)>
    : InterfaceMethod<desc, retTy, methodName, args, "", "return ::mlir::success();">;
class _Denying<string desc, string retTy, string methodName, dag args = (ins)>
    : InterfaceMethod<desc, retTy, methodName, args, "", "return false;">;

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  string description = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];

  // For C++ back ends only.
  code extraClassOf = "";
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
}

class InterfaceTrait<string name> : NativeTrait<name # "::Trait", ""> {
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}

class OpInterfaceTrait<string name, code verifyBody = [{}], list<Trait> traits = []>
    : InterfaceTrait<name> {
  list<Trait> dependentTraits = traits;
  // Not empty when implementers are checked; `verifyWithRegions` runs that after their regions.
  code verify = verifyBody;
  bit verifyWithRegions = 0;
}

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class DialectInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

// A type or attribute interface is also the constraint that its implementers meet.

class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<?, name # " instance"> {
  defvar qualified = !if(!empty(cppNamespace), name, cppNamespace # "::" # name);
  let predicate = CPred<"::llvm::isa<" # qualified # ">($_self)">;
  let cppType = qualified;
}

class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Attr<?, name # " instance"> {
  defvar qualified = !if(!empty(cppNamespace), name, cppNamespace # "::" # name);
  let predicate = CPred<"::llvm::isa<" # qualified # ">($_self)">;
  let storageType = qualified;
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

// Implements `interface` by hand: each method without a default, and those named.

class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}

class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      OpInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let methods = interface.methods;
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
}

class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      TypeInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let methods = interface.methods;
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
}

class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      AttrInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let methods = interface.methods;
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
}

// Last, because it brings in the extensions, which build on the classes above.
include "mlir/IR/AttrTypeBase.td"

#endif
