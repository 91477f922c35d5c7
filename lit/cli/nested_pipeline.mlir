// As in mlir-opt, a nested pipeline reaches only the ops that it names, one level at a time.
// RUN: tosa-opt -p 'builtin.module(func.func(canonicalize))' %s | FileCheck %s --check-prefixes=CHECK,OUTER,KEEPS_INNER
// RUN: tosa-opt -p 'builtin.module(builtin.module(func.func(canonicalize)))' %s | FileCheck %s --check-prefixes=CHECK,KEEPS_OUTER,INNER
// RUN: tosa-opt -p 'builtin.module(builtin.module(tosa-optimize))' %s | FileCheck %s --check-prefixes=CHECK,KEEPS_OUTER,INNER
// RUN: tosa-opt -p 'builtin.module(any(canonicalize))' %s | FileCheck %s --check-prefixes=CHECK,OUTER,INNER
// RUN: tosa-opt -p 'builtin.module(canonicalize)' %s | FileCheck %s --check-prefixes=CHECK,OUTER,INNER

// CHECK-LABEL: @outer
// CHECK-NEXT: tosa.abs
// KEEPS_OUTER-NEXT: tosa.abs
// OUTER-NEXT: return
// CHECK-LABEL: @inner
// CHECK-NEXT: tosa.abs
// KEEPS_INNER-NEXT: tosa.abs
// INNER-NEXT: return
module {
  func.func @outer(%a: tensor<2xf32>) -> tensor<2xf32> {
    %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
    %1 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
  module @npu {
    func.func @inner(%a: tensor<2xf32>) -> tensor<2xf32> {
      %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
      %1 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
      return %1 : tensor<2xf32>
    }
  }
}
