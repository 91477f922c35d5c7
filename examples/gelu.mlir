// A linear layer and GELU. docs/debugging.md compares it with gelu_converted.mlir.
func.func @main(%x: tensor<1x1x2xf32>) -> tensor<1x1x3xf32> {
  %weights = "tosa.const"() <{values = dense<[[[0.5, -1.0, 2.0], [1.5, 0.25, -0.75]]]> : tensor<1x2x3xf32>}> : () -> tensor<1x2x3xf32>
  %half = "tosa.const"() <{values = dense<0.5> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %root_of_half = "tosa.const"() <{values = dense<0.70710677> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %x, %weights, %zero, %zero : (tensor<1x1x2xf32>, tensor<1x2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x3xf32>
  %1 = tosa.mul %0, %root_of_half, %shift : (tensor<1x1x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x3xf32>
  %2 = tosa.erf %1 : (tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  %3 = tosa.add %2, %one : (tensor<1x1x3xf32>, tensor<1x1x1xf32>) -> tensor<1x1x3xf32>
  %4 = tosa.mul %0, %half, %shift : (tensor<1x1x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x3xf32>
  %5 = tosa.mul %4, %3, %shift : (tensor<1x1x3xf32>, tensor<1x1x3xf32>, tensor<1xi8>) -> tensor<1x1x3xf32>
  return %5 : tensor<1x1x3xf32>
}
