// LLVM 22: max_pool2d element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<1x6x1x19xf32>) -> (tensor<1x4x1x19xf32>) {
  %v2 = tosa.max_pool2d %v1 {kernel = array<i64: 2, 1>, nan_mode = IGNORE, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x6x1x19xf32>) -> (tensor<1x4x1x19xf32>)
  return %v2 : tensor<1x4x1x19xf32>
}
