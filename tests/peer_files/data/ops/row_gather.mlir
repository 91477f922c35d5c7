// LLVM 24: row_gather element=f32 index=i32. Results: reference model.
func.func @main(%v1: tensor<1x4x3xf32>, %v2: tensor<1x2xi32>) -> (tensor<1x6x3xf32>) {
  %v3 = "tosa.const"() <{values = dense<[3]> : tensor<1xi32>}> : () -> (tensor<1xi32>)
  %v4 = "tosa.row_gather"(%v1, %v2, %v3) : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1xi32>) -> (tensor<1x6x3xf32>)
  return %v4 : tensor<1x6x3xf32>
}
