// Rewrite patterns, written as dags of ops.

#ifndef PATTERNBASE_TD
#define PATTERNBASE_TD

include "mlir/IR/OpBase.td"

// Directives inside a pattern.
def addBenefit;       // Adds to the benefit, which starts as the number of ops matched.
def either;           // Matches two operands in either order.
def location;         // Chooses the location of a new op.
def replaceWithValue; // Uses a matched value as the replacement.
def returnType;       // Gives the result types of a new op.
def variadic;         // Matches the members of a variadic operand.

// Where `source` matches and `preds` hold, builds `results` in its place, and
// `supplemental_results` beside them.
class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> constraints = preds;
  list<dag> resultPatterns = results;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
}

class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// An expression over the dag's arguments `$0`, `$1` and so on.
class NativeCodeCall<string expr, int returns = 1> {
  int numReturns = returns;
  string expression = expr;
}

class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// Matches any constant op and binds its value.
def ConstantLikeMatcher : NativeCodeCall<
    "::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;

def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;

#endif
