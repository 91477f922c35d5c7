// LLVM 22: has the reference model save the floats that NumPy lacks.
func.func @main(%x: tensor<2x3xf32>) -> (tensor<2x3xbf16>, tensor<2x3xf8E4M3FN>, tensor<2x3xf8E5M2>) {
  %0 = tosa.cast %x : (tensor<2x3xf32>) -> tensor<2x3xbf16>
  %1 = tosa.cast %x : (tensor<2x3xf32>) -> tensor<2x3xf8E4M3FN>
  %2 = tosa.cast %x : (tensor<2x3xf32>) -> tensor<2x3xf8E5M2>
  return %0, %1, %2 : tensor<2x3xbf16>, tensor<2x3xf8E4M3FN>, tensor<2x3xf8E5M2>
}
