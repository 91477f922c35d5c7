// LLVM 22: add element=f32. Results: reference model.
func.func @main(%v1: tensor<39xf32>, %v2: tensor<39xf32>) -> (tensor<39xf32>) {
  %v3 = tosa.add %v1, %v2 : (tensor<39xf32>, tensor<39xf32>) -> (tensor<39xf32>)
  return %v3 : tensor<39xf32>
}
