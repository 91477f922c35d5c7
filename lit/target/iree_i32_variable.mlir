// TARGET: iree mend
// RUN: tosa-opt --target=iree %s | FileCheck %s

// A step counter. TOSA has no variable of i32, but IREE takes one.

// CHECK: tosa.variable_write
module {
tosa.variable @n = dense<5> : tensor<1xi32>
func.func @main(%x: tensor<1xi32>) -> tensor<1xi32> {
  %a = tosa.variable_read @n : tensor<1xi32>
  %b = tosa.add %a, %x : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  tosa.variable_write @n, %b : tensor<1xi32>
  return %b : tensor<1xi32>
}
}
