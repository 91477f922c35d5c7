// Variables are declared in the module, and read and written by name.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK: tosa.variable @state = dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT: tosa.variable @blank : tensor<2xi32>
// CHECK-NEXT: func.func @main() {
// CHECK-NEXT: %0 = tosa.variable_read @state : tensor<2xi32>
// CHECK-NEXT: tosa.variable_write @blank, %0 : tensor<2xi32>
// CHECK-NEXT: return
// CHECK-NEXT: }
tosa.variable @state = dense<[1, 2]> : tensor<2xi32>
tosa.variable @blank : tensor<2xi32>
func.func @main() {
  %0 = tosa.variable_read @state : tensor<2xi32>
  tosa.variable_write @blank, %0 : tensor<2xi32>
  return
}
