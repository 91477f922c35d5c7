// RUN: mlir-opt --split-input-file --canonicalize %s | FileCheck %s
// RUN: cat %s | mlir-opt --canonicalize -o %t
// RUN: FileCheck %s < %t

// CHECK: arith.constant 42 : i32
func.func @product() -> i32 {
  %a = arith.constant 6 : i32
  %b = arith.constant 7 : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}

// -----

// CHECK: gpu.module @kernels
gpu.module @kernels {
}
