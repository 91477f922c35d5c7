// TARGET: ethos-u mend
// RUN: tosa-opt --target=ethos-u %s -o %t.tosa
// RUN: tosa-opt %t.tosa | FileCheck %s

// Vela needs an op between an input and an output.
// CHECK: tosa.tensor_name = "x"
// CHECK-SAME: tosa.tensor_name = "x_0"
// CHECK: tosa.identity
func.func @main(%a: tensor<4xi32> {tosa.tensor_name = "x"}) -> (tensor<4xi32> {tosa.tensor_name = "x"}) {
  return %a : tensor<4xi32>
}
