// A rule holds only in the releases that have it: ranks may differ up to LLVM 19.
// RUN: tosa-opt --input-version=19 %s | FileCheck %s

// CHECK: tosa.add %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>)
func.func @f(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.add %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
