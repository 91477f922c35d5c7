// RUN: tosa-opt --tosa-layerwise-constant-fold --cse --cse --mlir-pass-statistics %s -o %t 2>&1 | FileCheck %s
// CHECK-NOT:  Rewrites of
// CHECK:      Pass statistics report
// CHECK-NEXT: TosaLayerwiseConstantFoldPass
// CHECK-NEXT:   (S) 2 fold
// CHECK-NEXT: CSE
// CHECK-NEXT: CSE

// RUN: tosa-opt --tosa-layerwise-constant-fold --cse --cse --mlir-pass-statistics --mlir-pass-statistics-display list %s -o %t 2>&1 | FileCheck %s --check-prefix=LIST
// LIST:      Pass statistics report
// LIST-NEXT: CSE
// LIST-NEXT: TosaLayerwiseConstantFoldPass

// RUN: tosa-opt --mlir-timing --mlir-timing-display list --mlir-diagnostic-verbosity-level errors %s -o %t
func.func @main() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.floor %1 : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
