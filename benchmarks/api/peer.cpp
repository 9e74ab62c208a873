// Times MLIR's API. src/lib.rs describes the arguments and the output.

#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"

#include "dialect-decls.inc"
#include "op-interface-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#include "dialect-defs.inc"
#include "op-interface-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

using namespace mlir;
using namespace bench;

void BenchDialect::initialize() { addOperations<AddOp, ScaleOp>(); }
int64_t AddOp::getCost() { return 3; }

double cpuNanoseconds() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

template <typename Work> [[gnu::noinline]] void time(const char *name, size_t ops, Work work) {
  double start = cpuNanoseconds();
  int64_t checksum = work();
  double elapsed = cpuNanoseconds() - start;
  printf("%s\t%f\t%ld\n", name, elapsed / ops, checksum);
}

double residentBytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "RssAnon:") {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes * 1024;
}

// A module with one op, and a builder at its end.
struct Start {
  OpBuilder builder;
  Location location;
  Type i64;
  OwningOpRef<ModuleOp> module;
  Block *block;
  Value source;

  explicit Start(MLIRContext *context)
      : builder(context), location(builder.getUnknownLoc()), i64(builder.getI64Type()),
        module(ModuleOp::create(location)), block(module->getBody()) {
    builder.setInsertionPointToEnd(block);
    source = builder.create(location, builder.getStringAttr("other.source"), {}, i64)->getResult(0);
  }
};

template <typename T> int64_t count(Block *block) {
  int64_t count = 0;
  block->walk([&](T) { ++count; });
  return count;
}

void discardableAttributes(Start &ir, const std::vector<Operation *> &ops) {
  auto helper = ir.builder.getContext()->getLoadedDialect<BenchDialect>()->getTagAttrHelper();
  IntegerAttr one = IntegerAttr::get(ir.i64, 1), two = IntegerAttr::get(ir.i64, 2);
  auto tag = [&](Operation *op) -> int64_t {
    IntegerAttr tag = helper.getAttr(op);
    return tag ? tag.getInt() : 0;
  };
  for (Operation *op : ops)
    helper.setAttr(op, one);
  time("Get a discardable attribute", ops.size(), [&] {
    int64_t sum = 0;
    for (Operation *op : ops)
      sum += tag(op);
    return sum;
  });
  time("Overwrite a discardable attribute", ops.size(), [&] {
    for (Operation *op : ops)
      helper.setAttr(op, two);
    return tag(ops.back());
  });
  time("Set a distinct integer attribute", ops.size(), [&] {
    int64_t value = 0;
    for (Operation *op : ops)
      helper.setAttr(op, IntegerAttr::get(ir.i64, value++));
    return tag(ops.back());
  });
}

void plainOps(MLIRContext *context, size_t len) {
  Start ir(context);
  double before = residentBytes();
  time("Create and insert", len, [&] {
    Value lhs = ir.source, rhs = ir.source;
    for (size_t index = 0; index < len; ++index)
      rhs = std::exchange(lhs, AddOp::create(ir.builder, ir.location, ir.i64, lhs, rhs).getSum());
    return rhs.hasOneUse();
  });
  printf("Resident bytes\t%f\t0\n", (residentBytes() - before) / len);
  std::vector<Operation *> ops;
  for (Operation &op : llvm::drop_begin(*ir.block))
    ops.push_back(&op);
  time("Walk", len, [&] { return count<Operation *>(ir.block); });
  time("Typed walk", len, [&] { return count<AddOp>(ir.block); });
  time("Walk by unregistered name", len, [&] {
    OperationName name("other.source", context);
    int64_t count = 0;
    ir.block->walk([&](Operation *op) { count += op->getName() == name; });
    return count;
  });
  time("Interface cast and call", len, [&] {
    int64_t sum = 0;
    for (Operation *op : ops)
      if (auto costed = dyn_cast<Costed>(op))
        sum += costed.getCost();
    return sum;
  });
  discardableAttributes(ir, ops);
  time("Replace all uses", len, [&] {
    for (Operation *op : ops)
      op->getResult(0).replaceAllUsesWith(ir.source);
    return !ops[0]->use_empty();
  });
  time("Erase", len, [&] {
    for (Operation *op : ops)
      op->erase();
    return count<Operation *>(ir.block);
  });
}

void inherentAttributes(MLIRContext *context, size_t len) {
  Start ir(context);
  std::vector<ScaleOp> ops;
  for (uint64_t index = 0; index < len; ++index)
    ops.push_back(
        ScaleOp::create(ir.builder, ir.location, ir.i64, ir.source, ir.source, index % 16));
  time("Inherent attribute by accessor", len, [&] {
    int64_t sum = 0;
    for (ScaleOp op : ops)
      sum += op.getFactor();
    return sum;
  });
  uint64_t state = 1;
  for (size_t position = 1; position < len; ++position) {
    state = state * 48271 % 0x7fffffff;
    std::swap(ops[position], ops[state % (position + 1)]);
  }
  for (ScaleOp op : ops)
    op->moveBefore(ir.block, ir.block->end());
  time("Walk, shuffled", len, [&] { return count<Operation *>(ir.block); });
}

int main(int argc, char **argv) {
  if (argc != 3)
    return fputs("usage: OPS ROUNDS\n", stderr), 1;
  size_t len = std::stoul(argv[1]);
  for (size_t rounds = std::stoul(argv[2]); rounds > 0; --rounds) {
    // Without threading the context takes no locks, which is MLIR at its quickest.
    MLIRContext context(MLIRContext::Threading::DISABLED);
    context.loadDialect<BenchDialect>();
    context.allowUnregisteredDialects();
    plainOps(&context, len);
    inherentAttributes(&context, len);
  }
}
