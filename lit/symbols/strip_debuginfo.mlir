// Ops and arguments lose their locations.
// RUN: tosa-opt --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s

// CHECK: @f(%arg0: tensor<f32> loc(unknown))
// CHECK-NEXT: return loc(unknown)
// CHECK-NEXT: } loc(unknown)
// CHECK-NEXT: } loc(unknown)
func.func @f(%x: tensor<f32> loc("x")) {
  return loc("model.py":3:1)
}
