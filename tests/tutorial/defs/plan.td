include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def Plan_Dialect : Dialect {
  let name = "plan";
}

def Plan_Stream : TypeDef<Plan_Dialect, "Stream"> {
  let summary = "stream of rows";
  let mnemonic = "stream";
  let parameters = (ins "Type":$row);
  let assemblyFormat = "`<` $row `>`";
}

def Plan_Source : OpInterface<"Source"> {
  let description = "An op that gives a stream.";
  let methods = [RustMethod<"How many rows to expect.", "f64", "expected_rows">];
}

def Plan_Selectivity : NamedAttrDef<Plan_Dialect, "Selectivity", "selectivity", "::mlir::FloatAttr"> {
  let summary = "The share of rows that a filter keeps";
  let allowedOps = ["plan.filter"];
}

class Plan_Op<string mnemonic, list<Trait> traits = []> : Op<Plan_Dialect, mnemonic, traits>;

def Plan_ScanOp : Plan_Op<"scan", [Pure, Plan_Source,
    TypesMatchWith<"the rows are the table's elements", "table", "rows",
                   "StreamType::get($_ctxt, cast<ShapedType>($_self).getElementType())">]> {
  let summary = "Streams a table, which is read when the stream is counted";
  let arguments = (ins ConfinedType<MemRefRankOf<[AnyType], [1]>, [HasStaticShapePred],
                                    "list of a fixed length", "::mlir::MemRefType">:$table);
  let results = (outs Plan_Stream:$rows);
  let assemblyFormat = "$table attr-dict `:` type($table)";
}

def Plan_FilterOp : Plan_Op<"filter", [RecursiveMemoryEffects, Plan_Source,
    AllTypesMatch<["input", "rows"]>, SingleBlockImplicitTerminator<"KeepOp">]> {
  let summary = "Keeps the rows for which its region says so";
  let arguments = (ins Plan_Stream:$input);
  let results = (outs Plan_Stream:$rows);
  let regions = (region SizedRegion<1>:$test);
  let assemblyFormat = "$input `:` type($input) $test attr-dict";
  let hasVerifier = 1;
}

def Plan_KeepOp : Plan_Op<"keep", [Pure, Terminator, HasParent<"FilterOp">]> {
  let arguments = (ins I1:$condition);
  let assemblyFormat = "$condition attr-dict";
}

def Plan_CountOp : Plan_Op<"count", [MemoryEffects<[MemRead]>]> {
  let arguments = (ins Plan_Stream:$input);
  let results = (outs Index:$count);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Plan_Optimize : Pass<"plan-optimize", "func::FuncOp"> {
  let summary = "Merge filters";
  let options = [Option<"explain", "explain", "bool", "false", "Report each count's estimate">];
}

def Plan_Lower : Pass<"plan-lower", "func::FuncOp"> {
  let summary = "Turn each count into a loop";
}
