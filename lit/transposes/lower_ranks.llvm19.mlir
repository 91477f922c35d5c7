// Old releases broadcast across ranks. A vector is reshaped into the new layout; a matrix stops it.
// RUN: tosa-opt --tosa-reduce-transposes --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @vector
// CHECK-NOT: tosa.transpose
// CHECK: tosa.exp %arg1 : (tensor<4x1x1xf32>) -> tensor<4x1x1xf32>
// CHECK-NEXT: tosa.reshape {{.*}} -> tensor<1x1x1x4xf32>
// CHECK-NEXT: tosa.add %arg0
// CHECK-NEXT: return
func.func @vector(%x: tensor<1x2x3x4xf32>, %k: tensor<4x1x1xf32>) -> tensor<1x2x3x4xf32> {
  %to = "tosa.const"() {value = dense<[0, 3, 1, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %back = "tosa.const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = tosa.transpose %x, %to : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x4x2x3xf32>
  %1 = tosa.exp %k : (tensor<4x1x1xf32>) -> tensor<4x1x1xf32>
  %2 = tosa.add %0, %1 : (tensor<1x4x2x3xf32>, tensor<4x1x1xf32>) -> tensor<1x4x2x3xf32>
  %3 = tosa.transpose %2, %back : (tensor<1x4x2x3xf32>, tensor<4xi32>) -> tensor<1x2x3x4xf32>
  return %3 : tensor<1x2x3x4xf32>
}

// CHECK-LABEL: @matrix
// CHECK: tosa.transpose
// CHECK-NEXT: tosa.add
// CHECK-NEXT: tosa.transpose
func.func @matrix(%x: tensor<2x3x4xf32>, %k: tensor<3x2xf32>) -> tensor<2x3x4xf32> {
  %p = "tosa.const"() {value = dense<[2, 1, 0]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = tosa.transpose %x, %p : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x3x2xf32>
  %1 = tosa.add %0, %k : (tensor<4x3x2xf32>, tensor<3x2xf32>) -> tensor<4x3x2xf32>
  %2 = tosa.transpose %1, %p : (tensor<4x3x2xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}
