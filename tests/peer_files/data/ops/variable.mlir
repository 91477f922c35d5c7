// LLVM 22: variable element=f32. Results: reference model.
tosa.variable @state = dense<[0x00000000, 0x3BCBED92, 0x7FC00000, 0xFFC00000, 0x3E933B10, 0x4103BF1E, 0x3B28685C, 0x80000000, 0xFF800000, 0xFFC00000, 0x80000000, 0xFFC00000, 0x7F7FFFFF, 0x3E285CC0, 0xC0078D56, 0xB9E756E3, 0xBD18A562, 0x00000001, 0x7FC00000, 0x3E1BF298, 0xBC19EEDA, 0xBD53687B, 0x3FEFD792, 0xFF7FFFFF, 0x3A1AF814, 0xC1208AF3, 0x7F800000, 0x80000001, 0xC0974234, 0xBF67B889, 0x7F800000, 0x40294213, 0xBE0B1871, 0xBC940F39]> : tensor<34xf32>
func.func @main(%v1: tensor<34xf32>) -> (tensor<34xf32>, tensor<34xf32>) {
  %v2 = tosa.variable_read @state : tensor<34xf32>
  tosa.variable_write @state, %v1 : tensor<34xf32>
  %v3 = tosa.variable_read @state : tensor<34xf32>
  return %v2, %v3 : tensor<34xf32>, tensor<34xf32>
}
