// An op in a form that no release has gets an error that shows the right form.
// RUN: not tosa-opt --input-version=24 --split-input-file %s 2>&1 | FileCheck %s

// CHECK: error: no release writes tosa.argmin in this way
// CHECK: note: LLVM 24 writes `axis(1)` after the operands
func.func @only_in_24(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = tosa.argmin %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK: error: no release writes tosa.argmax in this way
// CHECK: note: LLVM 24 writes `axis(1) nan_mode<IGNORE>` after the operands
func.func @both_forms(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = tosa.argmax %x axis(1) {nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
