// LLVM 19 leaves out the type of a condition.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK: func.func @branch(%arg0: tensor<i1>, %arg1: tensor<f32>, %arg2: tensor<2xf32>) -> tensor<f32> {
// CHECK-NEXT: %0 = tosa.cond_if %arg0 -> (tensor<f32>) {
// CHECK-NEXT: %3 = tosa.abs %arg1 : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: tosa.yield %3 : tensor<f32>
// CHECK-NEXT: } else {
// CHECK-NEXT: tosa.yield %arg1 : tensor<f32>
// CHECK-NEXT: }
// CHECK-NEXT: %1 = tosa.argmax %arg2 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<i32>
// CHECK-NEXT: %2 = tosa.int_div %1, %1 : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: return %0 : tensor<f32>
// CHECK-NEXT: }
func.func @branch(%p: tensor<i1>, %x: tensor<f32>, %v: tensor<2xf32>) -> tensor<f32> {
  %0 = "tosa.cond_if"(%p) ({
    %1 = "tosa.abs"(%x) : (tensor<f32>) -> tensor<f32>
    "tosa.yield"(%1) : (tensor<f32>) -> ()
  }, {
    tosa.yield %x : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  %2 = tosa.argmax %v {axis = 0 : i32} : (tensor<2xf32>) -> tensor<i32>
  %3 = tosa.int_div %2, %2 : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<f32>
}
