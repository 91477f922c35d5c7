// LLVM 22: cond_if element=f32 condition=True. Results: reference model.
func.func @main(%v1: tensor<i1>, %v2: tensor<35xf32>, %v3: tensor<35xf32>) -> (tensor<35xf32>, tensor<35xf32>) {
  %v10, %v11 = "tosa.cond_if"(%v1, %v2, %v3) ({
  ^bb0(%v4: tensor<35xf32>, %v5: tensor<35xf32>):
    %v6 = tosa.add %v4, %v5 : (tensor<35xf32>, tensor<35xf32>) -> (tensor<35xf32>)
    tosa.yield %v6, %v4 : tensor<35xf32>, tensor<35xf32>
  }, {
  ^bb0(%v7: tensor<35xf32>, %v8: tensor<35xf32>):
    %v9 = tosa.sub %v7, %v8 : (tensor<35xf32>, tensor<35xf32>) -> (tensor<35xf32>)
    tosa.yield %v8, %v9 : tensor<35xf32>, tensor<35xf32>
  }) : (tensor<i1>, tensor<35xf32>, tensor<35xf32>) -> (tensor<35xf32>, tensor<35xf32>)
  return %v10, %v11 : tensor<35xf32>, tensor<35xf32>
}
