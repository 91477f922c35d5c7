// LLVM 22: logical_xor element=i1. Results: reference model.
func.func @main(%v1: tensor<34xi1>, %v2: tensor<34xi1>) -> (tensor<34xi1>) {
  %v3 = tosa.logical_xor %v1, %v2 : (tensor<34xi1>, tensor<34xi1>) -> (tensor<34xi1>)
  return %v3 : tensor<34xi1>
}
