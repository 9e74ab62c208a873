// The kinds of trait that ops, types and attributes share.

#ifndef TRAITS_TD
#define TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait;

// Several traits under one name.
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }

// A trait that the verifier checks by evaluating `pred`.
class PredTrait<string descr, Pred pred> : Trait {
  Pred predicate = pred;
  string summary = descr;
}

// A trait that only steers the generator.
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = "::mlir::" # entityType # "Trait::" # prop;
}

// A trait implemented in code. `entityType` is "Op", "Type" or "Attribute".
class NativeTrait<string name, string entityType, code extraClassDeclaration = [{}],
                  code extraClassDefinition = [{}]> : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}

class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;

#endif
