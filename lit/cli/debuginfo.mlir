// An op without a location gets its place in the input. Locations print only on request.
// RUN: tosa-opt --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s
// RUN: tosa-opt %s | FileCheck %s --check-prefix=PLAIN

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.abs %x : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32> loc("named")
}

// CHECK: tosa.abs {{.*}} loc("{{.*}}debuginfo.mlir":6:8)
// CHECK-NEXT: return {{.*}} loc("named")
// PLAIN: @main
// PLAIN-NOT: loc(
