// LLVM 22: logical_right_shift element=i32. Results: reference model.
func.func @main(%v1: tensor<36xi32>, %v2: tensor<36xi32>) -> (tensor<36xi32>) {
  %v3 = tosa.logical_right_shift %v1, %v2 : (tensor<36xi32>, tensor<36xi32>) -> (tensor<36xi32>)
  return %v3 : tensor<36xi32>
}
