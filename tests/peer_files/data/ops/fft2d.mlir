// LLVM 22: fft2d inverse=True local_bound=True. Results: reference model.
func.func @main(%v1: tensor<1x4x8xf32>, %v2: tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>) {
  %v3, %v4 = tosa.fft2d %v1, %v2 {inverse = true, local_bound = true} : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
  return %v3, %v4 : tensor<1x4x8xf32>, tensor<1x4x8xf32>
}
