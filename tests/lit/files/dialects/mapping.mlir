// RUN: opsmith-opt %s --split-input-file --verify-diagnostics

scf.forall (%i) in (2) {
} {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<3>]}

// -----

// expected-error @below {{mapping attribute size must match op rank}}
scf.forall (%i, %j) in (2, 2) {
} {mapping = [#gpu.thread<x>]}
