// Ops, with their regions, successors and traits.

#ifndef OP_BASE
#define OP_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

// Regions and successors.

def region;
def successor;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def AnyRegion : Region<CPred<"true">, "any region">;

class _CountedRegion<string function, string words, int count>
    : Region<CPred<"::llvm::" # function # "($_self, " # count # ")">,
             "region with " # words # count # " blocks">;

class SizedRegion<int numBlocks> : _CountedRegion<"hasNItems", "", numBlocks> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks> : _CountedRegion<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _CountedRegion<"hasNItemsOrLess", "at most ", numBlocks>;

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<?, "any successor">;

// An argument or result with a description and decorators, such as its side effects.

class OpVariableDecorator;

class OpVariable<Constraint varConstraint, string desc = "",
                 list<OpVariableDecorator> varDecorators = []> {
  string summary = desc;
  Constraint constraint = varConstraint;
  list<OpVariableDecorator> decorators = varDecorators;
}

class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

// Ops.

class OpBuilder<dag p, code b = ""> {
  code body = b;
  dag dagParams = p;
}

class DeprecatedOpBuilder<string reason, dag p, code b = "">
    : OpBuilder<p, b>, CppDeprecated<reason>;

// A heading under which the documentation gathers ops.
class OpDocGroup {
  string summary = ?;
  string description = ?;
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  list<Trait> traits = props;

  string summary = "";
  string description = "";
  OpDocGroup opDocGroup = ?;

  // `arguments` holds operands, attributes and properties in any order.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  string assemblyFormat = ?;

  // Each flag promises a hand-written part. `hasRegionVerifier` runs after the nested ops pass.
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;
  bit hasCustomAssemblyFormat = 0;

  // For C++ back ends only.
  string cppNamespace = dialect.cppNamespace;
  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  bit useCustomPropertiesEncoding = 0;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;
}

// Mixins that set one field of an op.
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// Kinds of op trait. `traits` are those that the op must list before this one.

class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = [{}],
                    code extraOpDefinition = [{}]>
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition> {
  list<Trait> dependentTraits = traits;
}

class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op"> { list<Trait> dependentTraits = traits; }
class GenInternalOpTrait<string prop, list<Trait> traits = []>
    : GenInternalTrait<prop, "Op"> { list<Trait> dependentTraits = traits; }
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []>
    : PredTrait<descr, pred> { list<Trait> dependentTraits = traits; }

// Marks a trait that is verified before the constraints on operands and results.
class StructuralOpTrait;

// Traits that the runtime implements.

foreach name = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "Elementwise",
                "MemRefsNormalizable", "ResultsAreFloatLike", "ResultsBroadcastableShape",
                "SameOperandsAndResultElementType", "SameOperandsAndResultShape",
                "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands"] in
  def "" # name : NativeOpTrait<name>;

foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def "" # name : NativeOpTrait<"Is" # name>;

foreach name = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments",
                "NoTerminator", "SingleBlock"] in
  def "" # name : NativeOpTrait<name>, StructuralOpTrait;

foreach name = ["Scalarizable", "Tensorizable", "Vectorizable"] in
  def "" # name : NativeOpTrait<name, [Elementwise]>;

foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize",
                "SameVariadicResultSize"] in
  def "" # name : GenInternalOpTrait<name>;

def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

// These name an op by its class, such as "YieldOp".
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Constraints met by an interface that is implemented, or will be once an extension is loaded.

class _Promises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<"
            # !if(!empty(interface.cppNamespace), "", interface.cppNamespace # "::")
            # interface.cppInterfaceName # ">()">;

class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : _Promises<interface>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<_Promises<interface>, "promising or implementing the `"
                                           # interface.cppInterfaceName # "` type interface">;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<_Promises<interface>, "promising or implementing the `"
                                           # interface.cppInterfaceName # "` attr interface">;

// Expressions about the argument or result called `name`.

class _ShapeOf<string name, string query>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # query # "()">;

class ElementCount<string name> : _ShapeOf<name, "getNumElements">;
class Rank<string name> : _ShapeOf<name, "getRank">;
class Shape<string name> : _ShapeOf<name, "getShape">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

// Relations among several of them. In `operator`, `$_self` stands for each in turn.

class AnyPred<list<string> values>
    : CPred<!if(!empty(values), "false", "(" # !interleave(values, ") || (") # ")")>;

class AllMatchPred<list<string> values>
    : CPred<!if(!lt(!size(values), 2), "true",
                !interleave(!foreach(other, !tail(values),
                                     "(" # !head(values) # ") == (" # other # ")"),
                            " && "))>;

class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;

class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> { list<string> values = names; }
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary,
                  AnyMatchOperatorPred<names, operator>> { list<string> values = names; }

class AllTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;
class AllRanksMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;

// The type of `rhsArg` is `transform` of the type of `lhsArg`, and so can be inferred.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary,
                  CPred<comparator # "(" # !subst("$_self", "$" # lhsArg # ".getType()", transform)
                        # ", $" # rhsArg # ".getType())">> {
  string transformer = transform;
  string lhs = lhsArg;
  string rhs = rhsArg;
}

// The same, and true when either side is absent.
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                     "!get" # snakeCaseToCamelCase<lhsArg>.ret # "() || !get"
                     # snakeCaseToCamelCase<rhsArg>.ret # "() || " # comparator>;

// The same, between lists of types.
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;

// `elementsArg` has one value for each element of `shapedArg`.
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<
          "shaped type '" # shapedArg # "' matches '" # elementsArg # "' element count and types",
          And<[CPred<ElementCount<shapedArg>.result # " == $" # elementsArg # ".getTypes().size()">,
               CPred<"::llvm::all_of($" # elementsArg # ".getTypes(), [&](::mlir::Type item) { "
                     "return item == " # ElementType<shapedArg>.result # "; })">]>> {
  string elements = elementsArg;
  string shaped = shapedArg;
}

// Type constraints applied to a named argument or result.

class _OfTypeOf<string value, Pred test> : SubstLeaves<"$_self", value # ".getType()", test>;
class _ShapedWith<string value, Type element>
    : And<[_OfTypeOf<value, IsShapedTypePred>,
           SubstLeaves<"$_self", "getElementTypeOrSelf(" # value # ")", element.predicate>]>;

class TypeIsPred<string name, Type type> : _OfTypeOf<"$" # name, type.predicate>;
class ElementTypeIsPred<string name, Type type> : _ShapedWith<"$" # name, type>;

class TypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class _TypesAre<list<string> names, list<Type> types>
    : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)>;

class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
                  _TypesAre<inputArgs, allowedTypes>> {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
  assert !eq(!size(inputArgs), !size(allowedTypes)), "give one type for each name";
}

class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<!if(!empty(description),
                      "operands {" # !interleave(inputArgs, ", ")
                          # "} match one of the allowed type combinations",
                      description),
                  Or<!foreach(types, allowedCombinations, _TypesAre<inputArgs, types>)>> {
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
  assert !not(!empty(allowedCombinations)), "give at least one combination of types";
  assert !empty(!filter(types, allowedCombinations, !ne(!size(types), !size(inputArgs)))),
         "give one type for each name in every combination";
}

// Predicates about operands and results by position. "Et" is the element type.

class _HasShaped<string kind, int index>
    : And<[CPred<"$_op.getNum" # kind # "s() > " # index>,
           _OfTypeOf<"$_op.get" # kind # "(" # index # ")", IsShapedTypePred>]>;
class _ElementAt<string kind, int index>
    : StrFunc<"getElementTypeOrSelf($_op.get" # kind # "(" # index # "))">;

class TCopVTEtIs<int idx, Type type>
    : And<[_HasShaped<"Operand", idx>,
           SubstLeaves<"$_self", _ElementAt<"Operand", idx>.result, type.predicate>]>;
class TCopVTEtAreSameAt<list<int> indices>
    : CPred<AllMatchPred<!foreach(i, indices, _ElementAt<"Operand", i>.result)>.predExpr>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[_HasShaped<"Operand", i>, _HasShaped<"Operand", j>, TCopVTEtAreSameAt<[i, j]>]>;

// In these, `i` is a result and `j` an operand.
class TCOpResIsShapedTypePred<int i, int j>
    : And<[_HasShaped<"Result", i>, _HasShaped<"Operand", j>]>;
class TCresIsSameAsOpBase<int i, int j>
    : CPred<"$_op.getResult(" # i # ").getType() == $_op.getOperand(" # j # ").getType()">;
class TCresVTEtIsSameAsOpBase<int i, int j>
    : CPred<_ElementAt<"Result", i>.result # " == " # _ElementAt<"Operand", j>.result>;
class TCresVTEtIsSameAsOp<int i, int j>
    : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;

class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<opId, resId>,
           CPred<"::mlir::OpTrait::util::getBroadcastedType($_op.getOperand(" # opId
                 # ").getType(), $_op.getResult(" # resId # ").getType())">]>;

#endif
