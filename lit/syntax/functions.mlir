// Modules nest, and functions keep their visibility and the attributes of their arguments.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK: module @outer attributes {m.note = "kept"} {
// CHECK-NEXT: func.func private @declared(tensor<2xf32> {a.name = "x"}) -> (tensor<2xf32> {a.name = "y"})
// CHECK-NEXT: func.func public @"with space"(%arg0: tensor<2xf32> {a.flag}) -> tensor<2xf32> attributes {f.entry} {
// CHECK-NEXT: %0 = call @declared(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: module {
// CHECK-NEXT: func.func nested @nothing() {
// CHECK-NEXT: return
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: }
module @outer attributes {m.note = "kept"} {
  func.func private @declared(tensor<2xf32> {a.name = "x"}) -> (tensor<2xf32> {a.name = "y"})
  func.func public @"with space"(%input: tensor<2xf32> {a.flag}) -> tensor<2xf32> attributes {f.entry} {
    %result = func.call @declared(%input) : (tensor<2xf32>) -> tensor<2xf32>
    func.return %result : tensor<2xf32>
  }
  builtin.module {
    func.func nested @nothing() {
      return
    }
  }
}
