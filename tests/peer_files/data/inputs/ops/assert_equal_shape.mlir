// LLVM 24: the shapes are equal only if they may broadcast.
func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %1 = tosa.const_shape values(dense<[2, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  tosa.assert_equal_shape %0, %1 allow_broadcast(true) : (!tosa.shape<2>, !tosa.shape<2>) -> ()
  %2 = tosa.abs %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}
