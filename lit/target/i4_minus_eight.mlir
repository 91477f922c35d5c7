// TARGET: tosa-1.0 mend-or-name
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s --implicit-check-not=xi4

// TOSA's i4 runs from -7 to 7, and Arm's library refuses to decode -8. With these weights the reference model
// says TOSA_VALID and gives zeros, and tosa-translate and the ML SDK abort. As i8 they give the same sums.
// CHECK: -8, 7, 4{{.*}} tensor<1x1x1x3xi8>
func.func @main(%a: tensor<1x2x2x3xi8>) -> (tensor<1x2x2x1xi32>) {
  %w = "tosa.const"() <{values = dense<[[[[-8, 7, 4]]]]> : tensor<1x1x1x3xi4>}> : () -> tensor<1x1x1x3xi4>
  %b = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi4>}> : () -> tensor<1xi4>
  %0 = tosa.conv2d %a, %w, %b, %z, %wz {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x3xi8>, tensor<1x1x1x3xi4>, tensor<1xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x2x2x1xi32>
  return %0 : tensor<1x2x2x1xi32>
}
