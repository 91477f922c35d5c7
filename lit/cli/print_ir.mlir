// A pass on functions is dumped for each function, and one function goes through a nest before the next.
// RUN: tosa-opt -p 'builtin.module(func.func(cse,tosa-infer-shapes),symbol-dce)' --mlir-print-ir-before-all %s -o %t 2>&1 | FileCheck %s --check-prefix=BEFORE
// BEFORE:      IR Dump Before CSE (cse) //
// BEFORE-NEXT: func.func @twice
// BEFORE:      IR Dump Before TosaInferShapesPass (tosa-infer-shapes) //
// BEFORE-NEXT: func.func @twice
// BEFORE:      IR Dump Before CSE (cse) //
// BEFORE-NEXT: func.func @empty
// BEFORE:      IR Dump Before SymbolDCE (symbol-dce) //
// BEFORE-NEXT: module {

// RUN: tosa-opt -p 'builtin.module(func.func(cse,cse))' --mlir-print-ir-after-all --mlir-print-ir-after-change %s -o %t 2>&1 | FileCheck %s --check-prefix=CHANGE --implicit-check-not=Dump
// CHANGE:      IR Dump After CSE
// CHANGE-NEXT: func.func @twice

// RUN: tosa-opt --cse --symbol-dce --canonicalize --mlir-print-ir-before=symbol-dce --mlir-print-ir-after=cse,canonicalize %s -o %t 2>&1 | FileCheck %s --check-prefix=NAMED --implicit-check-not=Dump
// NAMED: IR Dump After CSE
// NAMED: IR Dump Before SymbolDCE
// NAMED: IR Dump After Canonicalizer

// RUN: tosa-opt --tosa-infer-shapes --mlir-print-ir-after-all --mlir-print-ir-module-scope %s -o %t 2>&1 | FileCheck %s --check-prefix=SCOPE
// SCOPE:      (tosa-infer-shapes) ('func.func' operation: @twice) //
// SCOPE-NEXT: module {

// RUN: not tosa-opt --cse --tosa-attach-target=profiles=pro_int --tosa-validate=strict-op-spec-alignment --mlir-print-ir-after-failure %s 2>&1 | FileCheck %s --check-prefix=FAILURE --implicit-check-not=Dump
// FAILURE:      IR Dump After TosaValidation Failed (tosa-validate) //
// FAILURE-NEXT: module attributes

// RUN: tosa-opt --tosa-infer-shapes --cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir=%t.tree %s -o %t
// RUN: tosa-opt %t.tree/builtin_module_no-symbol-name/func_func_twice/0_0_tosa-infer-shapes.mlir | FileCheck %s --check-prefix=FIRST
// RUN: tosa-opt %t.tree/builtin_module_no-symbol-name/1_cse.mlir | FileCheck %s --check-prefix=LAST
// FIRST:     return %0, %1
// FIRST-NOT: @empty
// LAST:      return %0, %0
// LAST:      @empty

// RUN: not tosa-opt --mlir-print-ir-after=no-such-pass %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: there is no pass called `no-such-pass`
func.func @twice(%a: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
func.func @empty() {
  return
}
