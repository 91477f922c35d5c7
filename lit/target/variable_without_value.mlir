// TARGET: tosa-1.0 mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s

// Arm's translator aborts on a variable that has no data.
// CHECK: tosa.variable @state = dense<0.000000e+00>
tosa.variable @state : tensor<2xf32>
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  tosa.variable_write @state, %x : tensor<2xf32>
  %y = tosa.variable_read @state : tensor<2xf32>
  return %y : tensor<2xf32>
}
