// Inside a function, `func.` goes without saying, for another function too. That reads back.
// RUN: tosa-opt %s | tosa-opt | FileCheck %s

// CHECK: func.func @outer
// CHECK-NEXT: {{^ *}}func private @inner()
func.func @outer() {
  func.func private @inner()
  return
}
