// The sum of 1 and this bias lies just above a tie of f16, and would be that tie in f32.
// RUN: tosa-opt --run %s | FileCheck %s

// CHECK: dense<1.000980e+00>
func.func @main() -> tensor<1x1xf16> {
  %one = "tosa.const"() <{value = dense<1.0> : tensor<1x1xf16>}> : () -> tensor<1x1xf16>
  %bias = "tosa.const"() <{value = dense<0x3A000001> : tensor<1xf32>}> : () -> tensor<1xf32>
  %y = tosa.fully_connected %one, %one, %bias : (tensor<1x1xf16>, tensor<1x1xf16>, tensor<1xf32>) -> tensor<1x1xf16>
  return %y : tensor<1x1xf16>
}
