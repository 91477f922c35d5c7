// LLVM 22: rescale types=i8,i8 scale=i32 rounding=DOUBLE_ROUND per_channel=False zero_points=False. Results: reference model.
func.func @main(%v1: tensor<37xi8>, %v7: tensor<37xi8>) -> (tensor<37xi8>, tensor<37xi8>) {
  %v2 = "tosa.const"() <{values = dense<[876722047]> : tensor<1xi32>}> : () -> (tensor<1xi32>)
  %v3 = "tosa.const"() <{values = dense<[32]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v4 = "tosa.const"() <{values = dense<[0]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v5 = "tosa.const"() <{values = dense<[0]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v6 = tosa.rescale %v1, %v2, %v3, %v4, %v5 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<37xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<37xi8>)
  %v8 = "tosa.const"() <{values = dense<[1411799346]> : tensor<1xi32>}> : () -> (tensor<1xi32>)
  %v9 = "tosa.const"() <{values = dense<[33]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v10 = "tosa.const"() <{values = dense<[0]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v11 = "tosa.const"() <{values = dense<[0]> : tensor<1xi8>}> : () -> (tensor<1xi8>)
  %v12 = tosa.rescale %v7, %v8, %v9, %v10, %v11 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<37xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<37xi8>)
  return %v6, %v12 : tensor<37xi8>, tensor<37xi8>
}
