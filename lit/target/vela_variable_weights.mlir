// TARGET: ethos-u mend-or-name
// RUN: tosa-opt --target=ethos-u85 --emit-text %s | FileCheck %s
// RUN: not tosa-opt --target=ethos-u55 --emit-text %s 2>&1 | FileCheck %s --check-prefix=U55

// Vela needs constant weights here. The U85 has a `conv2d` without them.
// CHECK: tosa.conv2d %arg0, %arg1
// U55: error: {{.*}} the Ethos-U55 needs constants as the weights and the bias
func.func @main(%a: tensor<1x2x2x2xi8>, %w: tensor<2x1x1x2xi8>) -> (tensor<1x2x2x2xi32>) {
  %b = "tosa.const"() <{values = dense<[5,-6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %z = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %a, %w, %b, %z, %wz {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xi8>, tensor<2x1x1x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2xi32>
  return %0 : tensor<1x2x2x2xi32>
}
