// Divides each row by a constant that is stored as a column.
// CHECK-NOT: tosa.reciprocal
// CHECK: dense<{{\[\[}}5.000000e-01, 2.500000e-01]]>
// CHECK-NOT: tosa.transpose
// CHECK: tosa.mul
func.func @main(%x: tensor<8x2xf32>) -> tensor<8x2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = "tosa.const"() <{values = dense<[[2.0], [4.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %r = tosa.reciprocal %c : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %t = tosa.transpose %r {perms = array<i32: 1, 0>} : (tensor<2x1xf32>) -> tensor<1x2xf32>
  %y = tosa.mul %x, %t, %shift : (tensor<8x2xf32>, tensor<1x2xf32>, tensor<1xi8>) -> tensor<8x2xf32>
  return %y : tensor<8x2xf32>
}
