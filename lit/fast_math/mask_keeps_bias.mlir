// (mask - 1) * 1e9 + bias is an attention mask with a position bias. Moved into the bias, the -1
// would wipe out its digits.
// RUN: tosa-opt --tosa-optimize --fast-math %s | FileCheck %s

// CHECK: 5.000000e-01, -1.500000e+00, 3.000000e+00, 7.000000e+00
func.func @main(%m: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %big = "tosa.const"() <{values = dense<1.0e9> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %bias = "tosa.const"() <{values = dense<[[0.5, -1.5, 3.0, 7.0]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %d = tosa.sub %m, %one : (tensor<1x4xf32>, tensor<1x1xf32>) -> tensor<1x4xf32>
  %p = tosa.mul %d, %big, %s : (tensor<1x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<1x4xf32>
  %o = tosa.add %p, %bias : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xf32>
  return %o : tensor<1x4xf32>
}
