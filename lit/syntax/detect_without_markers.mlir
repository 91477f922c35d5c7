// With no marker, a file whose TOSA ops are all generic is LLVM 17. The flag overrides that.
// RUN: tosa-opt %s | FileCheck %s --check-prefix=GENERIC
// RUN: tosa-opt --input-version=22 %s | FileCheck %s --check-prefix=CUSTOM

// GENERIC: %0 = "tosa.abs"(%arg0)
// CUSTOM: %0 = tosa.abs %arg0
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tosa.abs"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
