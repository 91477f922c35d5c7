// An `i64` bound keeps its sign on `ui64` elements, as it does when it is evaluated.
// RUN: tosa-opt --canonicalize --check-equivalence %s | FileCheck %s

// CHECK: tosa.clamp
func.func @main(%x: tensor<4xui64>) -> tensor<4xui64> {
  %0 = tosa.clamp %x {min_int = 0 : i64, max_int = -1 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<4xui64>) -> tensor<4xui64>
  return %0 : tensor<4xui64>
}
