// The output's name is enough to choose the format that the version is of.
// RUN: tosa-opt --emit-bytecode-version=1 %s -o %t.mlirbc
// RUN: tosa-opt %t.mlirbc | FileCheck %s
// RUN: not tosa-opt --emit-bytecode-version=1 %s -o %t.mlir 2>&1 | FileCheck %s --check-prefix=TEXT

// CHECK: tosa.abs
// TEXT: --emit-bytecode-version needs --emit-bytecode
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
