// gelu.mlir after a faulty converter. docs/debugging.md finds the fault.
module {
  func.func @main(%arg0: tensor<1x1x2xf32>) -> tensor<1x1x3xf32> {
    %0 = "tosa.const"() <{values = dense<[[[5.000000e-01, -1.000000e+00, 2.000000e+00], [1.500000e+00, 2.500000e-01, -7.500000e-01]]]> : tensor<1x2x3xf32>}> : () -> tensor<1x2x3xf32>
    %1 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %2 = "tosa.const"() <{values = dense<0.707106769> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %3 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %4 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %5 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %6 = tosa.matmul %arg0, %0, %4, %4 : (tensor<1x1x2xf32>, tensor<1x2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x3xf32>
    %7 = tosa.mul %6, %2, %5 : (tensor<1x1x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x3xf32>
    %8 = tosa.tanh %7 : (tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
    %9 = tosa.add %8, %3 : (tensor<1x1x3xf32>, tensor<1x1x1xf32>) -> tensor<1x1x3xf32>
    %10 = tosa.mul %6, %1, %5 : (tensor<1x1x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x3xf32>
    %11 = tosa.mul %10, %9, %5 : (tensor<1x1x3xf32>, tensor<1x1x3xf32>, tensor<1xi8>) -> tensor<1x1x3xf32>
    return %11 : tensor<1x1x3xf32>
  }
}
