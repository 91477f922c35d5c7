// LLVM 17 has no sizes on `tensor.splat`, so this file is newer although its TOSA op is generic.
// RUN: tosa-opt %s | FileCheck %s

// CHECK: tosa.abs %
func.func @main(%a: f32, %n: index) -> tensor<?xf32> {
  %0 = tensor.splat %a[%n] : tensor<?xf32>
  %1 = "tosa.abs"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
