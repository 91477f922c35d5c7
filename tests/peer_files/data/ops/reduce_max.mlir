// LLVM 22: reduce_max element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<1x40x4xf32>) -> (tensor<1x40x1xf32>) {
  %v2 = tosa.reduce_max %v1 {axis = 2 : i32, nan_mode = IGNORE} : (tensor<1x40x4xf32>) -> (tensor<1x40x1xf32>)
  return %v2 : tensor<1x40x1xf32>
}
