// Emulation sets the input's release, and matches expected errors by their line alone.
// RUN: tosa-opt --emulate=19 --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: tosa-opt --emulate=19 --split-input-file --verify-diagnostics=only-expected %s | FileCheck %s
// RUN: not tosa-opt --input-version=19 --split-input-file --verify-diagnostics %s
// RUN: not tosa-opt --emulate=19 --input-version=22 --split-input-file --verify-diagnostics %s

// Ranks may differ in LLVM 19, and not in 22.
// CHECK: tosa.add
func.func @ranks(%a: tensor<2xf32>, %b: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----

func.func @undefined() -> tensor<2xf32> {
  // expected-error@+1 {{in the words of another tool}}
  return %x : tensor<2xf32>
}
