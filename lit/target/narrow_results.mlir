// TARGET: tosa-1.0 mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s

// A product gives its whole sum, and no cast reads an i48. TOSA has no argmax of i32 either.
// CHECK: tosa.matmul {{.*}} -> tensor<1x2x2xi32>
// CHECK: tosa.cast {{.*}} -> tensor<1x2x2xi16>
// CHECK: tosa.matmul {{.*}} -> tensor<1x2x2xi48>
// CHECK: tosa.rescale {{.*}} -> tensor<1x2x2xi32>
// CHECK: tosa.reduce_max
// CHECK: tosa.argmax {{.*}} (tensor<1x2x2xi8>)
func.func @main(%x: tensor<1x2x2xi8>) -> (tensor<1x2x2xi32>, tensor<1x2xi32>) {
  %zero8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero16 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %square = tosa.matmul %x, %x, %zero8, %zero8 : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi16>
  %fourth = tosa.matmul %square, %square, %zero16, %zero16 : (tensor<1x2x2xi16>, tensor<1x2x2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x2x2xi32>
  %best = tosa.argmax %fourth {axis = 2 : i32} : (tensor<1x2x2xi32>) -> tensor<1x2xi32>
  return %fourth, %best : tensor<1x2x2xi32>, tensor<1x2xi32>
}
