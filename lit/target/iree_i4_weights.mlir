// TARGET: iree mend
// RUN: tosa-opt --target=iree %s | FileCheck %s --implicit-check-not=xi4

// IREE refuses i4 weights. As i8 they give the same sums.
// CHECK: tosa.conv2d {{.*}} tensor<2x1x1x2xi8>
func.func @main(%a: tensor<1x2x2x2xi8>) -> (tensor<1x2x2x2xi32>) {
  %w = "tosa.const"() <{values = dense<[[[[1,2]]],[[[3,-4]]]]> : tensor<2x1x1x2xi4>}> : () -> tensor<2x1x1x2xi4>
  %b = "tosa.const"() <{values = dense<[5,-6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %z = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi4>}> : () -> tensor<1xi4>
  %0 = tosa.conv2d %a, %w, %b, %z, %wz {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xi8>, tensor<2x1x1x2xi4>, tensor<2xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x2x2x2xi32>
  return %0 : tensor<1x2x2x2xi32>
}
