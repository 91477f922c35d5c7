// LLVM 22: matmul types=i8,i32 zero_points=True. Results: reference model.
func.func @main(%v1: tensor<2x1x1xi8>, %v2: tensor<2x1x15xi8>) -> (tensor<2x1x15xi32>) {
  %v3 = "tosa.const"() <{values = dense<[-43]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v4 = "tosa.const"() <{values = dense<[-28]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v5 = tosa.matmul %v1, %v2, %v3, %v4 : (tensor<2x1x1xi8>, tensor<2x1x15xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<2x1x15xi32>)
  return %v5 : tensor<2x1x15xi32>
}
