// A splat of indices is judged by its first batch.
// RUN: not tosa-opt --tosa-validate='strict-op-spec-alignment level=none' %s 2>&1 | FileCheck %s --implicit-check-not=error:

func.func @many_batches(%x: tensor<2147483648x1x1xf32>) {
  %i = "tosa.const"() <{values = dense<0> : tensor<2147483648x1xi32>}> : () -> tensor<2147483648x1xi32>
  %0 = tosa.scatter %x, %i, %x : (tensor<2147483648x1x1xf32>, tensor<2147483648x1xi32>, tensor<2147483648x1x1xf32>) -> tensor<2147483648x1x1xf32>
  return
}

// CHECK: error: tosa.scatter: the indices of batch 0 must differ, found 0 twice
func.func @long_batch(%x: tensor<1x2147483648x1xf32>) {
  %i = "tosa.const"() <{values = dense<0> : tensor<1x2147483648xi32>}> : () -> tensor<1x2147483648xi32>
  %0 = tosa.scatter %x, %i, %x : (tensor<1x2147483648x1xf32>, tensor<1x2147483648xi32>, tensor<1x2147483648x1xf32>) -> tensor<1x2147483648x1xf32>
  return
}
