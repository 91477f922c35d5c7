// `tosa.int_div` and an i8 shift attribute mark LLVM 19.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK: func.func @main(%arg0: tensor<2x3xi32>) -> tensor<3x1xi32> {
// CHECK-NEXT: %0 = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: %1 = tosa.int_div %arg0, %arg0 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
// CHECK-NEXT: %2 = tosa.mul %1, %arg0 {shift = 1 : i8} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
// CHECK-NEXT: %3 = tosa.transpose %2, %0 : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
// CHECK-NEXT: %4 = tosa.reduce_prod %3 {axis = 1 : i32} : (tensor<3x2xi32>) -> tensor<3x1xi32>
// CHECK-NEXT: return %4 : tensor<3x1xi32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2x3xi32>) -> tensor<3x1xi32> {
  %perms = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tosa.int_div"(%x, %x) : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %1 = "tosa.mul"(%0, %x) {shift = 1 : i8} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %2 = "tosa.transpose"(%1, %perms) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  %3 = "tosa.reduce_prod"(%2) {axis = 1 : i32} : (tensor<3x2xi32>) -> tensor<3x1xi32>
  return %3 : tensor<3x1xi32>
}
