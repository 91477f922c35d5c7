// `matmul_t` came before LLVM 24's syntax, so files have it beside attribute dictionaries.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --output-version=24 %s | FileCheck %s --check-prefix=NEW
// RUN: tosa-opt --output-version=23 %s | FileCheck %s --check-prefix=OLD
// RUN: tosa-opt --output-version=22 %s | FileCheck %s --check-prefix=OLD

// CHECK: tosa.matmul_t
// CHECK: {perms = array<i32: 0, 2, 1>}
// NEW:   tosa.matmul_t
// NEW:   perms(
// OLD:   tosa.transpose %arg1
// OLD:   tosa.matmul %arg0
func.func @main(%a: tensor<1x2x3xf32>, %b: tensor<1x4x3xf32>) -> tensor<1x4x2xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul_t %a, %b, %z, %z : (tensor<1x2x3xf32>, tensor<1x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 2, 1>} : (tensor<1x2x4xf32>) -> tensor<1x4x2xf32>
  return %1 : tensor<1x4x2xf32>
}
