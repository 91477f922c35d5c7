// LLVM 22: reduce_min element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<32x4xf32>) -> (tensor<32x1xf32>) {
  %v2 = tosa.reduce_min %v1 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<32x4xf32>) -> (tensor<32x1xf32>)
  return %v2 : tensor<32x1xf32>
}
