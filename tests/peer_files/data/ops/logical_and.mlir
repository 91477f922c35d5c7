// LLVM 22: logical_and element=i1. Results: reference model.
func.func @main(%v1: tensor<33xi1>, %v2: tensor<33xi1>) -> (tensor<33xi1>) {
  %v3 = tosa.logical_and %v1, %v2 : (tensor<33xi1>, tensor<33xi1>) -> (tensor<33xi1>)
  return %v3 : tensor<33xi1>
}
