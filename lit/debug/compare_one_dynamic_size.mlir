// %b sums only the first two rows, which shows only if `?` takes a second size.
// RUN: not tosa-opt --tosa-extract=to=a %s --compare %s 2>&1 | FileCheck %s --implicit-check-not=equal

// CHECK: error: func.func: result 0 of @main differs by
func.func @main(%x: tensor<?x4xf32>) -> (tensor<1x4xf32>) {
  %a = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<?x4xf32>) -> tensor<1x4xf32>
  %f = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %n = tosa.const_shape {values = dense<[2, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %t = tosa.slice %x, %f, %n : (tensor<?x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x4xf32>
  %b = tosa.reduce_sum %t {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<1x4xf32>
  return %b : tensor<1x4xf32>
}
