// With a target, each op may be of its own release, or from between two.
// RUN: tosa-opt --output-version=22 --check-equivalence %s | FileCheck %s

// CHECK: tosa.avg_pool2d {{.*}}acc_type = f32
// CHECK-NEXT: tosa.reduce_sum %{{.*}} {axis = 1 : i32}
// CHECK-NEXT: tosa.maximum %{{.*}} {nan_mode = IGNORE}
// CHECK-NEXT: tosa.intdiv
func.func @mixed(%x: tensor<1x2x2x1xf32>, %i: tensor<2xi32>) -> (tensor<1x1x2x1xf32>, tensor<2xi32>) {
  %0 = "tosa.avg_pool2d"(%x) {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %1 = tosa.reduce_sum %0 {axis = 1 : i64} : (tensor<1x2x2x1xf32>) -> tensor<1x1x2x1xf32>
  %2 = tosa.maximum %1, %1 nan_mode<IGNORE> : (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  %3 = tosa.div %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %2, %3 : tensor<1x1x2x1xf32>, tensor<2xi32>
}
