// LLVM 22: logical_not element=i1. Results: reference model.
func.func @main(%v1: tensor<33xi1>) -> (tensor<33xi1>) {
  %v2 = tosa.logical_not %v1 : (tensor<33xi1>) -> (tensor<33xi1>)
  return %v2 : tensor<33xi1>
}
