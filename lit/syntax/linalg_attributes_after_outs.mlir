// RUN: tosa-opt --input-version=22 %s | FileCheck %s

// CHECK: linalg.add {a} ins(
func.func @main(%t: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.add ins(%t, %t : tensor<2xf32>, tensor<2xf32>) outs(%t : tensor<2xf32>) {a} -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
