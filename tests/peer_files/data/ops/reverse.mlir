// LLVM 22: reverse element=f32. Results: reference model.
func.func @main(%v1: tensor<33xf32>) -> (tensor<33xf32>) {
  %v2 = tosa.reverse %v1 {axis = 0 : i32} : (tensor<33xf32>) -> (tensor<33xf32>)
  return %v2 : tensor<33xf32>
}
