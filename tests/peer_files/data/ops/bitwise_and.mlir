// LLVM 22: bitwise_and element=i32. Results: reference model.
func.func @main(%v1: tensor<33xi32>, %v2: tensor<33xi32>) -> (tensor<33xi32>) {
  %v3 = tosa.bitwise_and %v1, %v2 : (tensor<33xi32>, tensor<33xi32>) -> (tensor<33xi32>)
  return %v3 : tensor<33xi32>
}
