// TARGET: iree mend
// RUN: tosa-opt --target=iree %s | FileCheck %s --implicit-check-not=tosa.transpose_conv2d

// IREE refuses this op with a dynamic batch, and runs its decomposition.
// CHECK: tosa.conv2d %arg0
func.func @main(%x: tensor<?x3x3x1xf32>) -> tensor<?x6x6x1xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<[[[[1.0], [2.0]], [[3.0], [4.0]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
  %2 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = tosa.transpose_conv2d %x, %1, %2, %0, %0 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<?x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x6x6x1xf32>
  return %3 : tensor<?x6x6x1xf32>
}
