// LLVM 22: a constant of each type of TOSA 1.0. The odd length leaves a packed byte half empty.
func.func @main() -> (tensor<3xi1>, tensor<3xi4>, tensor<3xi8>, tensor<3xi16>, tensor<3xi32>, tensor<3xi48>, tensor<3xf16>, tensor<3xbf16>, tensor<3xf32>, tensor<3xf8E4M3FN>, tensor<3xf8E5M2>) {
  %i1 = "tosa.const"() <{values = dense<[true, false, true]> : tensor<3xi1>}> : () -> tensor<3xi1>
  %i4 = "tosa.const"() <{values = dense<[-7, 1, 7]> : tensor<3xi4>}> : () -> tensor<3xi4>
  %i8 = "tosa.const"() <{values = dense<[-128, 1, 127]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %i16 = "tosa.const"() <{values = dense<[-32768, 258, 32767]> : tensor<3xi16>}> : () -> tensor<3xi16>
  %i32 = "tosa.const"() <{values = dense<[-2147483648, 16909060, 2147483647]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %i48 = "tosa.const"() <{values = dense<[-140737488355328, 1108152157446, 140737488355327]> : tensor<3xi48>}> : () -> tensor<3xi48>
  %f16 = "tosa.const"() <{values = dense<[-0.0, 1.5, -96.0]> : tensor<3xf16>}> : () -> tensor<3xf16>
  %bf16 = "tosa.const"() <{values = dense<[-0.0, 1.5, -96.0]> : tensor<3xbf16>}> : () -> tensor<3xbf16>
  %f32 = "tosa.const"() <{values = dense<[-0.0, 1.5, -96.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %f8E4M3FN = "tosa.const"() <{values = dense<[-0.0, 1.5, -96.0]> : tensor<3xf8E4M3FN>}> : () -> tensor<3xf8E4M3FN>
  %f8E5M2 = "tosa.const"() <{values = dense<[-0.0, 1.5, -96.0]> : tensor<3xf8E5M2>}> : () -> tensor<3xf8E5M2>
  return %i1, %i4, %i8, %i16, %i32, %i48, %f16, %bf16, %f32, %f8E4M3FN, %f8E5M2 : tensor<3xi1>, tensor<3xi4>, tensor<3xi8>, tensor<3xi16>, tensor<3xi32>, tensor<3xi48>, tensor<3xf16>, tensor<3xbf16>, tensor<3xf32>, tensor<3xf8E4M3FN>, tensor<3xf8E5M2>
}
