// RUN: opsmith-opt %s --inline --split-input-file | FileCheck %s

// An access is in the scopes of the arguments that it may come from, and outside the others.
// CHECK: #[[DOMAIN:.*]] = #llvm.alias_scope_domain<id = distinct[0]<>, description = "copy">
// CHECK-LABEL: llvm.func @objects
// CHECK: scope.decl #[[TO:[a-z_0-9]+]]
// CHECK-NEXT: scope.decl #[[FROM:[a-z_0-9]+]]
// CHECK: llvm.load {{.*}} {alias_scopes = [#[[FROM]]], noalias_scopes = [#[[TO]]]} : !llvm.ptr<1> -> i8
// CHECK: llvm.store {{.*}} {alias_scopes = [#[[TO]], #[[FROM]]]} : i8
// CHECK: llvm.store {{.*}} {noalias_scopes = [#[[FROM]]]} : i8
// CHECK: llvm.load {{.*}} {noalias_scopes = [#[[TO]], #[[FROM]]]} : !llvm.ptr -> !llvm.ptr
// CHECK-NEXT: llvm.store %{{[0-9]+}}, %{{[0-9]+}} : i8
// CHECK-NEXT: llvm.call @sink(%arg0) {noalias_scopes = [#[[FROM]]]}
llvm.func @sink(!llvm.ptr)
llvm.func @copy(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr {llvm.noalias}, %other: !llvm.ptr, %c: i1)
    attributes {sym_visibility = "private"} {
  %next = llvm.getelementptr %from[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %far = llvm.addrspacecast %next : !llvm.ptr to !llvm.ptr<1>
  %byte = llvm.load %far : !llvm.ptr<1> -> i8
  %either = llvm.select %c, %to, %next : i1, !llvm.ptr
  llvm.store %byte, %either : i8, !llvm.ptr
  %mixed = llvm.select %c, %to, %other : i1, !llvm.ptr
  llvm.store %byte, %mixed : i8, !llvm.ptr
  %loaded = llvm.load %other : !llvm.ptr -> !llvm.ptr
  llvm.store %byte, %loaded : i8, !llvm.ptr
  llvm.call @sink(%to) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @objects(%a: !llvm.ptr, %b: !llvm.ptr, %other: !llvm.ptr, %c: i1) {
  llvm.call @copy(%a, %b, %other, %c) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i1) -> ()
  llvm.return
}

// -----

// A pointer is followed round a loop, and through the ops of other dialects.
// CHECK-LABEL: llvm.func @flow
// CHECK: scope.decl #[[SCOPE:[a-z_0-9]+]]
// CHECK: llvm.load {{.*}} {alias_scopes = [#[[SCOPE]]]}
// CHECK: llvm.store {{.*}} {alias_scopes = [#[[SCOPE]]]}
// CHECK: llvm.br ^[[END:.*]](%{{.*}} : i1)
// CHECK-NEXT: ^[[END]](%[[RESULT:.*]]: i1):
// CHECK-NEXT: llvm.return %[[RESULT]]
llvm.func @scan(%start: !llvm.ptr {llvm.noalias}) -> i1 attributes {sym_visibility = "private"} {
  llvm.br ^loop(%start : !llvm.ptr)
^loop(%at: !llvm.ptr):
  %more = llvm.load %at : !llvm.ptr -> i1
  %next = llvm.getelementptr %at[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.cond_br %more, ^loop(%next : !llvm.ptr), ^end
^end:
  %chosen = arith.select %more, %start, %next : !llvm.ptr
  llvm.store %more, %chosen : i1, !llvm.ptr
  llvm.return %more : i1
}
llvm.func @flow(%p: !llvm.ptr) -> i1 {
  %0 = llvm.call @scan(%p) : (!llvm.ptr) -> i1
  llvm.return %0 : i1
}

// -----

// Each call gets its own copy of the callee's scopes, and passes on its own.
// CHECK-LABEL: llvm.func @scoped
// CHECK-NEXT: scope.decl #[[OWN:[a-z_0-9]+]]
// CHECK-LABEL: llvm.func @twice
// CHECK-NOT: #[[OWN]]{{$}}
// CHECK: scope.decl #[[FIRST:[a-z_0-9]+]]
// CHECK-NEXT: llvm.store {{.*}} {alias_scopes = [#[[FIRST]]]}
// CHECK-NOT: #[[FIRST]]
// CHECK: scope.decl #[[SECOND:[a-z_0-9]+]]
// CHECK-NEXT: llvm.store {{.*}} {access_groups = [#access_group], alias_scopes = [#[[SECOND]], #[[OWN]]]}
#scope = #llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>>, description = "own">
llvm.func @scoped(%p: !llvm.ptr) {
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.store %p, %p {alias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @twice(%p: !llvm.ptr) {
  llvm.call @scoped(%p) : (!llvm.ptr) -> ()
  llvm.call @scoped(%p) {alias_scopes = [#scope], access_groups = [#llvm.access_group<id = distinct[2]<>>]} : (!llvm.ptr) -> ()
  llvm.return
}

// -----

// The stack does not grow with each turn of the loop.
// CHECK-LABEL: llvm.func @stack
// CHECK: %[[FIXED:.*]] = llvm.alloca %{{.*}} x i8
// CHECK: ^bb1:
// CHECK-NEXT: %[[TOP:.*]] = llvm.intr.stacksave
// CHECK: llvm.intr.lifetime.start %[[FIXED]]
// CHECK: llvm.alloca %arg0 x f32
// CHECK: llvm.intr.stackrestore %[[TOP]]
// CHECK-NEXT: llvm.intr.lifetime.end %[[FIXED]]
llvm.func @sink(!llvm.ptr, !llvm.ptr, !llvm.ptr)
llvm.func @buffers(%n: i32) attributes {sym_visibility = "private"} {
  %four = llvm.mlir.constant(4 : i32) : i32
  %fixed = llvm.alloca %four x i8 : (i32) -> !llvm.ptr
  %wide = llvm.alloca %four x i64 : (i32) -> !llvm.ptr
  %sized = llvm.alloca %n x f32 : (i32) -> !llvm.ptr
  llvm.call @sink(%fixed, %wide, %sized) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @stack(%n: i32) {
  llvm.br ^loop
^loop:
  llvm.call @buffers(%n) : (i32) -> ()
  llvm.br ^loop
}

// -----

// CHECK-LABEL: llvm.func @never_returns
// CHECK-NEXT: llvm.call @marked
// CHECK-NEXT: llvm.call @variadic
// CHECK-NEXT: llvm.unreachable
llvm.func @marked() attributes {no_inline} {
  llvm.return
}
llvm.func @variadic(...) {
  llvm.return
}
llvm.func @stop() -> i8 {
  llvm.unreachable
}
llvm.func @never_returns() -> i8 {
  llvm.call @marked() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  %0 = llvm.call @stop() : () -> i8
  llvm.return %0 : i8
}
