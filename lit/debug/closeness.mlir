// The figures of [3, -4, 1, 0] against [3, 4, 1, 0]: the product is -6, the power is 26, and that of
// the difference is 64.
// RUN: tosa-opt %s --run=signed --result %t.npy
// RUN: not tosa-opt %s --run=sizes --expect %t.npy 2>&1 | FileCheck %s
// RUN: tosa-opt %s --run=signed --expect %t.npy 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: not tosa-opt %s --run=infinite --expect %t.npy 2>&1 | FileCheck %s --check-prefix=INFINITE

// CHECK: cosine similarity -0.230769, signal-to-noise ratio -3.9 dB, 25.00% of elements out of tolerance, top class differs
// SAME: cosine similarity 1.000000, signal-to-noise ratio inf dB, 0% of elements out of tolerance, top class agrees
// INFINITE: cosine similarity NaN, signal-to-noise ratio -inf dB, 25.00% of elements out of tolerance, top class agrees
func.func @signed() -> tensor<1x4xf32> {
  %0 = "tosa.const"() <{values = dense<[[3.0, -4.0, 1.0, 0.0]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

func.func @sizes() -> tensor<1x4xf32> {
  %0 = "tosa.const"() <{values = dense<[[3.0, 4.0, 1.0, 0.0]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

func.func @infinite() -> tensor<1x4xf32> {
  %0 = "tosa.const"() <{values = dense<[[0x7F800000, -4.0, 1.0, 0.0]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}
