// LLVM 22: maximum element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<1x42xf32>, %v2: tensor<1x42xf32>) -> (tensor<1x42xf32>) {
  %v3 = tosa.maximum %v1, %v2 {nan_mode = IGNORE} : (tensor<1x42xf32>, tensor<1x42xf32>) -> (tensor<1x42xf32>)
  return %v3 : tensor<1x42xf32>
}
