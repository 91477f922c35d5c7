// LLVM 22: logical_or element=i1. Results: reference model.
func.func @main(%v1: tensor<33xi1>, %v2: tensor<33xi1>) -> (tensor<33xi1>) {
  %v3 = tosa.logical_or %v1, %v2 : (tensor<33xi1>, tensor<33xi1>) -> (tensor<33xi1>)
  return %v3 : tensor<33xi1>
}
