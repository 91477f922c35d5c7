// LLVM 22: logical_left_shift element=i32. Results: reference model.
func.func @main(%v1: tensor<34xi32>, %v2: tensor<34xi32>) -> (tensor<34xi32>) {
  %v3 = tosa.logical_left_shift %v1, %v2 : (tensor<34xi32>, tensor<34xi32>) -> (tensor<34xi32>)
  return %v3 : tensor<34xi32>
}
