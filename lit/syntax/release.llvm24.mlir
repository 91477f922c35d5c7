// Named clauses mark LLVM 24.
// RUN: tosa-opt %s | FileCheck %s

// CHECK: func.func @main(%arg0: tensor<2x3xf32>) -> tensor<6xf32> {
// CHECK-NEXT: %0 = tosa.const_shape  values(dense<6> : tensor<1xindex>) : () -> !tosa.shape<1>
// CHECK-NEXT: %1 = tosa.const  values(dense<1.000000e+00> : tensor<2x3xf32>) : () -> tensor<2x3xf32>
// CHECK-NEXT: %2 = tosa.maximum %arg0, %1 nan_mode<IGNORE> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %3 = tosa.minimum %2, %arg0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %4 = tosa.transpose %3 perms([1, 0]) {extra = 1 : i64} : (tensor<2x3xf32>) -> tensor<3x2xf32>
// CHECK-NEXT: %5 = tosa.reshape %4, %0 : (tensor<3x2xf32>, !tosa.shape<1>) -> tensor<6xf32>
// CHECK-NEXT: return %5 : tensor<6xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %shape = "tosa.const_shape"() {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
  %one = "tosa.const"() {values = dense<1.0> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %0 = tosa.maximum %x, %one nan_mode<IGNORE> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.minimum %0, %x nan_mode<PROPAGATE> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "tosa.transpose"(%1) {perms = array<i32: 1, 0>, extra = 1} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %3 = "tosa.reshape"(%2, %shape) : (tensor<3x2xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %3 : tensor<6xf32>
}
