// Ops are counted by name, as a table or as JSON.
// RUN: tosa-opt --print-op-stats %s -o %t 2>&1 | FileCheck %s
// RUN: tosa-opt --print-op-stats=json %s -o %t 2>&1 | FileCheck %s --check-prefix=JSON

// CHECK: Operations encountered:
// CHECK-NEXT: -----------------------
// CHECK-NEXT: builtin.module , 1
// CHECK-NEXT: func.func , 1
// CHECK-NEXT: func.return , 1
// CHECK-NEXT: tosa.exp , 2
// JSON: "func.return" : 1,
// JSON-NEXT: "tosa.exp" : 2
// JSON-NEXT: }
func.func @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
