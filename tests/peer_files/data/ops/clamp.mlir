// LLVM 22: clamp element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<37xf32>) -> (tensor<37xf32>, tensor<37xf32>, tensor<37xf32>) {
  %v2 = tosa.clamp %v1 {max_val = 0x3DB5B485 : f32, min_val = 0x3CB1B97F : f32, nan_mode = IGNORE} : (tensor<37xf32>) -> (tensor<37xf32>)
  %v3 = tosa.clamp %v1 {max_val = 0x40800000 : f32, min_val = 0xC0000000 : f32, nan_mode = IGNORE} : (tensor<37xf32>) -> (tensor<37xf32>)
  %v4 = tosa.clamp %v1 {max_val = 0x40C00000 : f32, min_val = 0x00000000 : f32, nan_mode = IGNORE} : (tensor<37xf32>) -> (tensor<37xf32>)
  return %v2, %v3, %v4 : tensor<37xf32>, tensor<37xf32>, tensor<37xf32>
}
