// LLVM 22: reduce_sum element=f32. Results: reference model.
func.func @main(%v1: tensor<4x45xf32>) -> (tensor<1x45xf32>) {
  %v2 = tosa.reduce_sum %v1 {axis = 0 : i32} : (tensor<4x45xf32>) -> (tensor<1x45xf32>)
  return %v2 : tensor<1x45xf32>
}
