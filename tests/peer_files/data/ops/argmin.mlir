// LLVM 24: argmin element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<5x37xf32>) -> (tensor<37xi32>) {
  %v2 = "tosa.argmin"(%v1) <{axis = 0 : i32, nan_mode = #tosa.nan_mode<IGNORE>}> : (tensor<5x37xf32>) -> (tensor<37xi32>)
  return %v2 : tensor<37xi32>
}
