// The attributes of the `gpu` dialect.

#ifndef GPU_BASE
#define GPU_BASE

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def GPU_Dialect : Dialect, PartialDialect {
  let name = "gpu";
  let summary = "What marks kernels, their memory, and loops that are spread over a GPU";
  let cppNamespace = "::mlir::gpu";
  let hasOperationAttrVerify = true;
}

// The dialect's hook checks the values, so any kind is declared.
class _GPUNamedAttr<string name, string userName, string text>
    : NamedAttrDef<GPU_Dialect, name, userName> {
  let summary = text;
}

def GPU_KernelAttr : _GPUNamedAttr<"Kernel", "kernel", "Marks a function that the host can launch">;
def GPU_ContainerModuleAttr : _GPUNamedAttr<"ContainerModule", "container_module",
    "Marks a module that holds kernels and their launches">;
def GPU_KnownBlockSizeAttr : _GPUNamedAttr<"KnownBlockSize", "known_block_size",
    "The threads of a block in x, y and z, as an array of i32">;
def GPU_KnownGridSizeAttr : _GPUNamedAttr<"KnownGridSize", "known_grid_size",
    "The blocks of the grid in x, y and z, as an array of i32">;
def GPU_KnownClusterSizeAttr : _GPUNamedAttr<"KnownClusterSize", "known_cluster_size",
    "The blocks of a cluster in x, y and z, as an array of i32">;

// Cases that count up from `first`, in the order of their words.
class _GPUCases<list<string> words, int first = 0> {
  list<EnumCase> cases = !foreach(i, !range(words), I32EnumCase<words[i], !add(first, i)>);
}

let cppNamespace = "::mlir::gpu" in {
  def GPU_AddressSpaceEnum : I32Enum<"AddressSpace", "GPU address space",
      _GPUCases<["global", "workgroup", "private"], 1>.cases>;
  def GPU_Dimension : I32Enum<"Dimension", "a dimension, either 'x', 'y', or 'z'",
      _GPUCases<["x", "y", "z"]>.cases>;
  def MappingIdEnum : I32Enum<"MappingId", "Mapping ids for loop mapping",
      _GPUCases<["x", "y", "z"] # !foreach(i, !range(10), "linear_dim_" # i)>.cases>;
  def ProcessorEnum : I32Enum<"Processor", "processor for loop mapping", _GPUCases<[
      "block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential"]>.cases>;
}

def GPU_AddressSpaceAttr : EnumAttr<GPU_Dialect, GPU_AddressSpaceEnum, "address_space"> {
  let assemblyFormat = "`<` $value `>`";
}
def GPU_DimensionAttr : EnumAttr<GPU_Dialect, GPU_Dimension, "dim">;

class _GPUMapping<string name, string word, string text, dag held,
                  Trait interface = DeviceMappingAttrInterface>
    : AttrDef<GPU_Dialect, name, [interface]> {
  let mnemonic = word;
  let summary = text;
  let parameters = held;
  let assemblyFormat = "`<` params `>`";
}

class _GPULoopMapping<string name, string word>
    : _GPUMapping<"GPU" # name # "Mapping", word, "Gives each iteration of a loop to one " # word,
                  (ins EnumParameter<MappingIdEnum>:$id)>;

def GPUBlockMappingAttr : _GPULoopMapping<"Block", "block">;
def GPUWarpgroupMappingAttr : _GPULoopMapping<"Warpgroup", "warpgroup">;
def GPUWarpMappingAttr : _GPULoopMapping<"Warp", "warp">;
def GPUThreadMappingAttr : _GPULoopMapping<"Thread", "thread">;
def GPULaneMappingAttr : _GPULoopMapping<"Lane", "lane">;
def GPUMemorySpaceMappingAttr : _GPUMapping<"GPUMemorySpaceMapping", "memory_space",
    "Places a buffer in an address space",
    (ins EnumParameter<GPU_AddressSpaceEnum>:$address_space)>;
def GPUMappingMaskAttr : _GPUMapping<"GPUMappingMask", "mask",
    "Has a bit set for each unit that takes part in a loop", (ins "uint64_t":$mask),
    DeviceMaskingAttrInterface>;

def ParallelLoopDimMappingAttr : AttrDef<GPU_Dialect, "ParallelLoopDimMapping"> {
  let mnemonic = "loop_dim_map";
  let summary = "Gives one dimension of a parallel loop to a kind of processor";
  let parameters = (ins EnumParameter<ProcessorEnum>:$processor, "::mlir::AffineMap":$map,
                        "::mlir::AffineMap":$bound);
  let assemblyFormat = "`<` struct(params) `>`";
}

#endif
