// LLVM 22: while_loop element=f32 repeats=True. Results: reference model.
func.func @main(%v1: tensor<i32>, %v2: tensor<35xf32>, %v3: tensor<35xf32>) -> (tensor<i32>, tensor<35xf32>, tensor<35xf32>) {
  %v15, %v16, %v17 = "tosa.while_loop"(%v1, %v2, %v3) ({
  ^bb0(%v4: tensor<i32>, %v5: tensor<35xf32>, %v6: tensor<35xf32>):
    %v7 = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> (tensor<i32>)
    %v8 = tosa.greater %v4, %v7 : (tensor<i32>, tensor<i32>) -> (tensor<i1>)
    tosa.yield %v8 : tensor<i1>
  }, {
  ^bb0(%v9: tensor<i32>, %v10: tensor<35xf32>, %v11: tensor<35xf32>):
    %v12 = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> (tensor<i32>)
    %v13 = tosa.sub %v9, %v12 : (tensor<i32>, tensor<i32>) -> (tensor<i32>)
    %v14 = tosa.sub %v10, %v11 : (tensor<35xf32>, tensor<35xf32>) -> (tensor<35xf32>)
    tosa.yield %v13, %v11, %v14 : tensor<i32>, tensor<35xf32>, tensor<35xf32>
  }) : (tensor<i32>, tensor<35xf32>, tensor<35xf32>) -> (tensor<i32>, tensor<35xf32>, tensor<35xf32>)
  return %v15, %v16, %v17 : tensor<i32>, tensor<35xf32>, tensor<35xf32>
}
