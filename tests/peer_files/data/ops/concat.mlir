// LLVM 22: concat element=f32. Results: reference model.
func.func @main(%v1: tensor<3x4xf32>, %v2: tensor<3x3xf32>) -> (tensor<3x7xf32>) {
  %v3 = tosa.concat %v1, %v2 {axis = 1 : i32} : (tensor<3x4xf32>, tensor<3x3xf32>) -> (tensor<3x7xf32>)
  return %v3 : tensor<3x7xf32>
}
