// The steps of docs/debugging.md.
// RUN: not tosa-opt %S/../../examples/gelu.mlir --compare %S/../../examples/gelu_converted.mlir --save-input %t.npz 2>&1 | FileCheck %s
// RUN: tosa-opt %S/../../examples/gelu.mlir --run --arg %t.npz --dump-values %t.good.npz --dump-only=7,8
// RUN: tosa-opt %S/../../examples/gelu.mlir --tosa-extract="to=2" --run --arg %t.npz --result %t.npy
// RUN: not tosa-opt %S/../../examples/gelu_converted.mlir --tosa-extract="from=7 to=8" --run --arg %t.good.npz --expect %t.npy 2>&1 | FileCheck %s --check-prefix=CUT

// CHECK: result 0: largest difference 2.136e-1
// CHECK: differs by up to 5.611e-2, or 2.136e-1 of its size
// CHECK: gelu.mlir:11:8: note: tosa.erf: this is the first op whose value differs, by up to 8.117e-2
// CHECK: gelu_converted.mlir:12:10: note: tosa.tanh: this is its place in the other model
// CUT: result 0 of @main differs by up to 8.117e-2
