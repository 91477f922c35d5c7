// LLVM 22: reduce_product element=f32. Results: reference model.
func.func @main(%v1: tensor<4x32xf32>) -> (tensor<1x32xf32>) {
  %v2 = tosa.reduce_product %v1 {axis = 0 : i32} : (tensor<4x32xf32>) -> (tensor<1x32xf32>)
  return %v2 : tensor<1x32xf32>
}
