// Each op, type and attribute, in its custom form and through its generic form.
// RUN: opsmith-opt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// RUN: opsmith-opt %s --split-input-file --allow-unregistered-dialect --mlir-print-op-generic | opsmith-opt --split-input-file --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: llvm.func @integers
// CHECK-NEXT: llvm.add %arg0, %arg1 overflow<nsw, nuw> : i32
// CHECK-NEXT: llvm.sub %arg0, %arg1 : i32
// CHECK: llvm.udiv exact %arg0, %arg1 : i32
// CHECK: llvm.or disjoint %arg0, %arg1 : i32
// CHECK: llvm.icmp "ult" %arg2, %arg2 : vector<2xi8>
// CHECK-NEXT: llvm.select %{{.*}}, %arg2, %arg2 : vector<2xi1>, vector<2xi8>
llvm.func @integers(%a: i32, %b: i32, %v: vector<2xi8>) -> i32 {
  %0 = llvm.add %a, %b overflow<nuw, nsw> : i32
  %1 = llvm.sub %a, %b overflow<none> : i32
  %2 = llvm.mul %a, %b overflow<nuw> : i32
  %3 = llvm.udiv exact %a, %b : i32
  %4 = llvm.sdiv %a, %b : i32
  %5 = llvm.urem %a, %b : i32
  %6 = llvm.srem %a, %b : i32
  %7 = llvm.and %v, %v : vector<2xi8>
  %8 = llvm.or disjoint %a, %b : i32
  %9 = llvm.xor %a, %b : i32
  %10 = llvm.shl %a, %b overflow<nsw> : i32
  %11 = llvm.lshr %a, %b : i32
  %12 = llvm.ashr exact %a, %b : i32
  %13 = llvm.icmp "ult" %v, %v : vector<2xi8>
  %14 = llvm.select %13, %v, %v : vector<2xi1>, vector<2xi8>
  llvm.return %12 : i32
}

// -----

// CHECK-LABEL: llvm.func @constants
// CHECK-NEXT: llvm.mlir.constant(7 : index) : i32
// CHECK: llvm.mlir.constant("hi\00") : !llvm.array<3 x i8>
llvm.func @constants() {
  %0 = llvm.mlir.constant(7 : index) : i32
  %1 = llvm.mlir.constant(0.5 : f16) : i16
  %2 = llvm.mlir.constant("hi\00") : !llvm.array<3 x i8>
  %3 = llvm.mlir.constant(dense<1> : tensor<2x2xi32>) : !llvm.array<2 x vector<2xi32>>
  %4 = llvm.mlir.constant([1 : i8, 2.0 : f32]) : !llvm.struct<(i8, f32)>
  %5 = llvm.mlir.constant([[1 : i8], [2 : i8]]) : !llvm.array<2 x struct<(i8)>>
  llvm.return
}

// -----

// CHECK: #alias_scope_domain = #llvm.alias_scope_domain<id = distinct[{{.}}]<>, description = "d">
// CHECK: #alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
#scope = #llvm.alias_scope<id = "s", domain = <id = distinct[0]<>, description = "d">>
#group = #llvm.access_group<id = distinct[1]<>>

// CHECK-LABEL: llvm.func @memory
// CHECK: llvm.alloca %arg1 x i8 : (i32) -> !llvm.ptr
// CHECK: llvm.getelementptr inbounds|nuw %arg0[%arg1, 1, -2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x ptr<3>>)>
// CHECK: llvm.load volatile %arg0 atomic syncscope("one") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
// CHECK: llvm.store %arg1, %arg0 {access_groups = [#access_group], alias_scopes = [#alias_scope]}
// CHECK: llvm.intr.experimental.noalias.scope.decl #alias_scope
llvm.func @memory(%p: !llvm.ptr {llvm.noalias, llvm.align = 8}, %n: i32) {
  %0 = llvm.alloca %n x i8 {alignment = 0} : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %n x !llvm.array<2 x f32> {alignment = 16} : (i32) -> !llvm.ptr<5>
  %2 = llvm.addrspacecast %1 : !llvm.ptr<5> to !llvm.ptr
  %3 = llvm.getelementptr inbounds|nuw %p[%n, 1, -2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, !llvm.array<4 x ptr<3>>)>
  %4 = llvm.load volatile %p atomic syncscope("one") acquire {alignment = 4} : !llvm.ptr -> i32
  %5 = llvm.load %p invariant dereferenceable<bytes = 8, mayBeNull = true> : !llvm.ptr -> !llvm.ptr
  llvm.store %n, %p {access_groups = [#group], alias_scopes = [#scope]} : i32, !llvm.ptr
  llvm.store volatile %n, %p atomic release invariant_group {alignment = 4, nontemporal} : i32, !llvm.ptr
  llvm.intr.experimental.noalias.scope.decl #scope
  %6 = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.lifetime.start %0 : !llvm.ptr
  llvm.intr.lifetime.end %0 : !llvm.ptr
  llvm.intr.stackrestore %6 : !llvm.ptr
  llvm.return
}

// -----

// CHECK-LABEL: llvm.func @branches
// CHECK-NEXT: llvm.cond_br %arg0 weights([3, 1]), ^bb1(%arg1 : i8), ^bb2
// CHECK: llvm.switch %0 : i8, ^bb2 [
// CHECK-NEXT: -1: ^bb1(%0 : i8),
// CHECK-NEXT: 4: ^bb3
// CHECK-NEXT: ]
llvm.func @branches(%c: i1, %n: i8) {
  llvm.cond_br %c weights([3, 1]), ^loop(%n : i8), ^skip
^loop(%i: i8):
  llvm.switch %i : i8, ^skip [255: ^loop(%i : i8), 4: ^end]
^skip:
  llvm.br ^empty
^end:
  llvm.unreachable
^empty:
  llvm.switch %n : i8, ^loop(%n : i8) []
}

// -----

// CHECK: llvm.func @log(!llvm.ptr, ...) -> (i32 {llvm.noundef})
llvm.func @log(!llvm.ptr, ...) -> (i32 {llvm.noundef})

// CHECK: llvm.func weak hidden local_unnamed_addr fastcc @calls(%arg0: !llvm.ptr, %arg1: i32) vscale_range(1, 4) attributes {dso_local,
// CHECK-NEXT: llvm.call @log(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
// CHECK-NEXT: llvm.call fastcc tail @calls(%arg0, %arg1) ["deopt"(%arg1 : i32), "cold"()] : (!llvm.ptr {llvm.nonnull}, i32) -> ()
// CHECK-NEXT: llvm.call %arg0() {fastmathFlags = #llvm.fastmath<nnan, afn>} : !llvm.ptr, () -> f32
llvm.func weak hidden local_unnamed_addr fastcc @calls(%p: !llvm.ptr, %n: i32) vscale_range(1, 4)
    attributes {dso_local, sym_visibility = "private", frame_pointer = #llvm.framePointerKind<"non-leaf">,
                target_features = #llvm.target_features<["+a", "-b"]>, uwtable_kind = #llvm.uwtableKind<sync>,
                memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write,
                                                      errnoMem = readwrite, targetMem0 = none, targetMem1 = none>} {
  %0 = llvm.call @log(%p, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call fastcc tail @calls(%p, %n) ["deopt"(%n : i32), "cold"()] : (!llvm.ptr {llvm.nonnull}, i32) -> ()
  %1 = llvm.call %p() {fastmathFlags = #llvm.fastmath<afn, nnan>} : !llvm.ptr, () -> f32
  llvm.return
}

// -----

// CHECK: a = [!llvm.ptr, vector<2x!llvm.ptr<1>>, !llvm.func<void (token, metadata)>]
// CHECK-SAME: b = [!llvm.struct<"s", packed (!llvm.ppc_fp128, struct<"o", opaque>)>, !llvm.array<2 x target<"t", !llvm.ptr, 4>>]
"demo.types"() {
  a = [!llvm.ptr<0>, vector<2x!llvm.ptr<1>>, !llvm.func<!llvm.void (token, metadata)>],
  b = [!llvm.struct<"s", packed (ppc_fp128, struct<"o", opaque>)>, !llvm.array<2 x target<"t", ptr, 4>>],
  c = [!llvm.array<18446744073709551615 x i8>, !llvm.array<-2 x target<"t", -1>>, !llvm.label, !llvm.x86_amx, !llvm.struct<()>, #llvm.linkage<private>, #llvm.overflow<nuw>]
} : () -> ()

// -----

// CHECK: a = [#gpu.address_space<workgroup>, #gpu<dim y>, #gpu.memory_space<private>, #gpu.mask<5>]
// CHECK: scf.forall
// CHECK: {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
module attributes {gpu.container_module} {
  "demo.gpu"() {
    a = [#gpu.address_space<workgroup>, #gpu<dim y>, #gpu.memory_space<private>, #gpu.mask<5>],
    b = [#gpu.block<z>, #gpu.warp<linear_dim_9>, #gpu.warpgroup<x>, #gpu.lane<linear_dim_0>],
    c = #gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0 * 2)>,
    d = memref<4xf32, #gpu.address_space<global>>
  } : () -> ()
  func.func @grid() attributes {gpu.known_grid_size = array<i32: 1, 2, 3>} {
    scf.forall (%i, %j) in (2, 2) {
    } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
    return
  }
}

// -----

// CHECK-LABEL: transform.named_sequence private @elsewhere
// CHECK: transform.structured.match ops{["a.b"]} interface{LoopLikeInterface} attributes {x} filter_result_type = i8 in %arg0
// CHECK: transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %1
// CHECK: transform.include @elsewhere failures(suppress) (%2) : (!transform.any_op) -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @elsewhere(!transform.any_op {transform.readonly})
  transform.named_sequence @main(%root: !transform.any_op) -> !transform.any_op {
    %0 = transform.structured.match ops{["a.b"]} interface{LoopLikeInterface} attributes {x} filter_result_type = i8 in %root
        : (!transform.any_op) -> !transform.op<"a.b">
    %1 = transform.get_parent_op %0 {deduplicate, nth_parent = 2} : (!transform.op<"a.b">) -> !transform.any_op
    %2 = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %1
        : (!transform.any_op) -> !transform.any_op
    %3 = transform.apply_registered_pass "cse" with options = {} to %root : (!transform.any_op) -> !transform.any_op
    transform.include @elsewhere failures(suppress) (%2) : (!transform.any_op) -> ()
    transform.print %2 {name = "n", skip_regions} : !transform.any_op
    transform.print
    transform.yield %2 : !transform.any_op
  }
}
