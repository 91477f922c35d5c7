// Without a level and without strictness, dynamic sizes, -1 and calls are all legal.
// RUN: tosa-opt --tosa-legalize=level=none %s 2>&1 | FileCheck %s

// CHECK-NOT: tosa-legalize
// CHECK: @main(%arg0: tensor<?x2x3xf32>)
// CHECK-NEXT: call @flatten
// CHECK: dense<[-1, 6]>
func.func @main(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %0 = call @flatten(%x) : (tensor<?x2x3xf32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
func.func private @flatten(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}

