// Markers of two releases are an error that names both lines.
// RUN: not tosa-opt %s 2>&1 | FileCheck %s

func.func @main(%x: tensor<i32>) {
  %0 = tosa.int_div %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = tosa.intdiv %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return
}

// CHECK: detect_conflict.mlir:6:8: error: the file mixes releases
// CHECK: detect_conflict.mlir:5:8: note: this is written as in LLVM 19 or 20
// CHECK: --input-version
