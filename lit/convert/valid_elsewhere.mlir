// An error says so if the input is valid in another release, be its own given or detected.
// RUN: not tosa-opt --input-version=21 %s 2>&1 | FileCheck %s
// RUN: not tosa-opt %s 2>&1 | FileCheck %s

// CHECK: error: tosa.add:
// CHECK: note: the input is valid in LLVM 18 or 19: pass --input-version=19
func.func @ranks(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.add %x, %y : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
