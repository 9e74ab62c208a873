// Side effects of any family. `SideEffectInterfaces.td` has those on memory.

#ifndef MLIR_INTERFACES_SIDEEFFECTS_BASE
#define MLIR_INTERFACES_SIDEEFFECTS_BASE

include "mlir/IR/OpBase.td"

// What an effect touches. Effects on different resources never conflict.
class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<"::mlir::SideEffects::" # resourceName>;

def DefaultResource : IntrinsicResource<"DefaultResource">;
def AutomaticAllocationScopeResource : IntrinsicResource<"AutomaticAllocationScopeResource">;

// Whether an effect covers all of what it touches.
class EffectRange<bits<1> val> { bits<1> Value = val; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;

// The interface through which ops report one family of effects.
class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name> {
  string baseEffectName = baseEffect;
  let methods = [
    InterfaceMethod<"Lists what the op does.", "void", "getEffects",
                    (ins "::llvm::SmallVectorImpl<::mlir::SideEffects::EffectInstance<"
                         # baseEffect # ">> &":$effects)>,
  ];
}

// One effect, on an argument or result or on the op as a whole. Lower stages happen first.
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference,
                 int effectStage, EffectRange range> : OpVariableDecorator {
  string effect = effectName;
  string resource = resourceReference.name;
  int stage = effectStage;
  bit effectOnFullRegion = range.Value;

  string interfaceTrait = interface.trait;
  string cppNamespace = interface.cppNamespace;
  string baseEffectName = interface.baseEffectName;
}

// Implements `parentInterface` with a fixed list of effects.
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : OpInterfaceTrait<""> {
  list<SideEffect> effects = staticEffects;
  string baseEffectName = parentInterface.baseEffectName;
  let cppNamespace = parentInterface.cppNamespace;
  let trait = parentInterface.trait;
}

#endif
