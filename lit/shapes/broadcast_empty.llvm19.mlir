// This release has no reshape of an empty tensor, so the op stays as it is.
// RUN: tosa-opt --input-version=19 --tosa-make-broadcastable %s | FileCheck %s

// CHECK: tosa.add %arg0, %arg1
func.func @f(%a: tensor<0xf32>, %b: tensor<2x0xf32>) -> tensor<2x0xf32> {
  %0 = tosa.add %a, %b : (tensor<0xf32>, tensor<2x0xf32>) -> tensor<2x0xf32>
  return %0 : tensor<2x0xf32>
}
