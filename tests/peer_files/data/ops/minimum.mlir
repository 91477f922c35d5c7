// LLVM 22: minimum element=f32 nan_mode=IGNORE. Results: reference model.
func.func @main(%v1: tensor<32xf32>, %v2: tensor<32xf32>) -> (tensor<32xf32>) {
  %v3 = tosa.minimum %v1, %v2 {nan_mode = IGNORE} : (tensor<32xf32>, tensor<32xf32>) -> (tensor<32xf32>)
  return %v3 : tensor<32xf32>
}
