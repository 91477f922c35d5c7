// An input of a lower rank gets leading sizes of 1, where a reshape can say that.
// RUN: tosa-opt --input-version=19 --tosa-make-broadcastable %s | FileCheck %s

// CHECK-LABEL: @one_dynamic_size
// CHECK-NEXT: %0 = tosa.reshape %arg0 {new_shape = array<i64: 1, -1, 4>}
// CHECK-NEXT: tosa.mul %0, %arg1 {shift = 2 : i8}
func.func @one_dynamic_size(%x: tensor<?x4xi32>, %y: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = tosa.mul %x, %y {shift = 2 : i8} : (tensor<?x4xi32>, tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}

// CHECK-LABEL: @two_dynamic_sizes
// CHECK-NEXT: tosa.add %arg0, %arg1
func.func @two_dynamic_sizes(%x: tensor<?x?xf32>, %y: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = tosa.add %x, %y : (tensor<?x?xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @constant
// CHECK-NEXT: "tosa.const"{{.*}} -> tensor<1x2xi32>
// CHECK-NEXT: tosa.sub %arg0, %0
func.func @constant(%x: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %0 = "tosa.const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.sub %x, %0 : (tensor<3x2xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %1 : tensor<3x2xi32>
}
