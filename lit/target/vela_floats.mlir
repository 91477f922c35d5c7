// RUN: not tosa-opt --target=ethos-u85 %s -o %t.tosa 2>&1 | FileCheck %s

// No op computes a float, but the file would have one that copies it.
// CHECK: error: func.return: Vela has no floats
func.func @main(%a: tensor<4xf32>) -> tensor<4xf32> {
  return %a : tensor<4xf32>
}
