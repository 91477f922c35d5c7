// LLVM 22: pad element=f32. Results: reference model.
func.func @main(%v1: tensor<35xf32>) -> (tensor<35xf32>) {
  %v2 = "tosa.const"() <{values = dense<[0x40231CDE]> : tensor<1xf32>}> : () -> (tensor<1xf32>)
  %v3 = tosa.const_shape  {values = dense<[0, 0]> : tensor<2xindex>} : () -> (!tosa.shape<2>)
  %v4 = tosa.pad %v1, %v3, %v2 : (tensor<35xf32>, !tosa.shape<2>, tensor<1xf32>) -> (tensor<35xf32>)
  return %v4 : tensor<35xf32>
}
