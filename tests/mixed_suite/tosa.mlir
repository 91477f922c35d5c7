// tosa-opt does this itself: the test passes with a fallback that always fails.
// RUN: env TOSA_OPT_FALLBACK=false mlir-opt --split-input-file --verify-diagnostics --canonicalize %s | FileCheck %s
// RUN: mlir-opt --version | FileCheck %s --check-prefix=WHO
// RUN: mlir-opt-22 --version | FileCheck %s --check-prefix=WHO

// WHO: tosa-opt

// CHECK: return %arg0
func.func @add_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.add %x, %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

func.func @wrong_shape(%x: tensor<2xf32>) -> tensor<3xf32> {
  // expected-error@+1 {{in the words of another tool}}
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
