// One clamp cannot give the zero that these two give.
// RUN: tosa-opt --input-version=22 --canonicalize %s | FileCheck %s

// CHECK-COUNT-2: tosa.clamp
func.func @main(%x: tensor<5xf32>) -> (tensor<5xf32>) {
  %0 = tosa.clamp %x {min_val = -6.0 : f32, max_val = 0.0 : f32} : (tensor<5xf32>) -> tensor<5xf32>
  %1 = tosa.clamp %0 {min_val = -5.0 : f32, max_val = -0.0 : f32} : (tensor<5xf32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}
