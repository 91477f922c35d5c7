// LLVM 22: mul element=i32 shifted=True. Results: reference model.
func.func @main(%v1: tensor<33xi32>, %v2: tensor<33xi32>) -> (tensor<33xi32>) {
  %v3 = "tosa.const"() <{values = dense<[61]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v4 = tosa.mul %v1, %v2, %v3 : (tensor<33xi32>, tensor<33xi32>, tensor<1xi8>) -> (tensor<33xi32>)
  return %v4 : tensor<33xi32>
}
