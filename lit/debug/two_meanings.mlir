// A cut takes the file's names, and warns of one that the printed model has for another value.
// A message about a changed model gives the printed name too.
// RUN: tosa-opt %s --tosa-extract="to=1" 2>&1 | FileCheck %s
// RUN: tosa-opt %s --keep-names --tosa-extract="to=1" 2>&1 | FileCheck %s --check-prefix=KEPT --implicit-check-not=warning
// RUN: not tosa-opt %s --canonicalize --run --stop-at-nan 2>&1 | FileCheck %s --check-prefix=RUNS

// CHECK: warning: tosa.abs: this is %1 in the input, but the printed model has that name for another value
// CHECK: with --keep-names
// CHECK: return %2
// KEPT: return %1
// RUNS: %log = tosa.log
// RUNS: note: the printed model calls its result %1
func.func @main() -> tensor<2xf32> {
  %c = "tosa.const"() <{values = dense<[1.0, -2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.ceil %c : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  %log = tosa.log %c : (tensor<2xf32>) -> tensor<2xf32>
  return %log : tensor<2xf32>
}
