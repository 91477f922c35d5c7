// TARGET: iree mend
// ARGUMENTS: [[0.0146484375, -0.0155, 0.0146, -0.0, 1.3]]
// RUN: tosa-opt --target=iree %s | FileCheck %s

// IREE would round the first two arguments to zero, and merge the last two casts into one.
// CHECK: tosa.select
// CHECK: %[[ROUNDED:.*]] = tosa.select
// CHECK: tosa.cast %[[ROUNDED]] {{.*}} -> tensor<5xf8E4M3FN>
// CHECK: %[[SAME:.*]] = tosa.select
// CHECK: tosa.cast %[[SAME]] {{.*}} -> tensor<5xf16>
func.func @main(%x: tensor<5xf16>) -> tensor<5xf16> {
  %narrow = tosa.cast %x : (tensor<5xf16>) -> tensor<5xf8E4M3FN>
  %y = tosa.cast %narrow : (tensor<5xf8E4M3FN>) -> tensor<5xf16>
  return %y : tensor<5xf16>
}
