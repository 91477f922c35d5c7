// TARGET: tosa-1.0 mend
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s --implicit-check-not=tosa.variable

// The reference model aborts on a variable that nothing uses.
// CHECK: tosa.add
tosa.variable @v = dense<[1.0,2.0,3.0,4.0]> : tensor<4xf32>
func.func @main(%a: tensor<4xf32>) -> (tensor<4xf32>) {
  %s = tosa.add %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %s : tensor<4xf32>
}
