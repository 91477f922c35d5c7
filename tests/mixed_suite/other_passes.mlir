// RUN: mlir-opt -p 'builtin.module(func.func(tosa-to-linalg),one-shot-bufferize,convert-linalg-to-loops)' %s | FileCheck %s
// RUN: mlir-opt -p 'builtin.module(func.func(tosa-to-linalg))' %s | mlir-opt --one-shot-bufferize --convert-linalg-to-loops | FileCheck %s
// RUN: mlir-opt -p 'builtin.module(gpu.module(cse))' %s | FileCheck %s --check-prefix=SAME
// RUN: not mlir-opt --no-such-pass %s

// CHECK: scf.for
// CHECK: math.absf
// SAME: tosa.abs
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
