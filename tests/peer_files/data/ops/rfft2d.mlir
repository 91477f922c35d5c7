// LLVM 22: rfft2d local_bound=True. Results: reference model.
func.func @main(%v1: tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>) {
  %v2, %v3 = tosa.rfft2d %v1 {local_bound = true} : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  return %v2, %v3 : tensor<1x4x3xf32>, tensor<1x4x3xf32>
}
