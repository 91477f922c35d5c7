// LLVM 22: greater element=f32. Results: reference model.
func.func @main(%v1: tensor<35x1xf32>, %v2: tensor<35x1xf32>) -> (tensor<35x1xi1>) {
  %v3 = tosa.greater %v1, %v2 : (tensor<35x1xf32>, tensor<35x1xf32>) -> (tensor<35x1xi1>)
  return %v3 : tensor<35x1xi1>
}
