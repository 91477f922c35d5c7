// LLVM 22: sub element=f32. Results: reference model.
func.func @main(%v1: tensor<35xf32>, %v2: tensor<35xf32>) -> (tensor<35xf32>) {
  %v3 = tosa.sub %v1, %v2 : (tensor<35xf32>, tensor<35xf32>) -> (tensor<35xf32>)
  return %v3 : tensor<35xf32>
}
