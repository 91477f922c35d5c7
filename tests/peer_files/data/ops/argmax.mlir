// LLVM 22: argmax element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<37x4xf32>) -> (tensor<37xi32>) {
  %v2 = tosa.argmax %v1 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<37x4xf32>) -> (tensor<37xi32>)
  return %v2 : tensor<37xi32>
}
