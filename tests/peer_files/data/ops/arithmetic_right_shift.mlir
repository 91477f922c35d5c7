// LLVM 22: arithmetic_right_shift element=i32 round=True. Results: reference model.
func.func @main(%v1: tensor<41xi32>, %v2: tensor<41xi32>) -> (tensor<41xi32>) {
  %v3 = tosa.arithmetic_right_shift %v1, %v2 {round = true} : (tensor<41xi32>, tensor<41xi32>) -> (tensor<41xi32>)
  return %v3 : tensor<41xi32>
}
