// RUN: tosa-opt %s | FileCheck %s

// Floats with just `, ` between them take a quick path. Any other spelling may come among them.
// CHECK-LABEL: @mixed
// CHECK: dense<[1.500000e+00, -2.500000e-03, 0x7FC00000, 1.250000e+02, -3.000000e+00, 0.123456791, 0.00123456784, 12345.6787, 1.2345679E-4, 9.99999993E-9]>
func.func @mixed() -> tensor<10xf32> {
  %0 = "tosa.const"() <{values = dense<[1.5, -2.5e-03, 0x7FC00000, 1.25E2,- 3., // a comment
    0.12345678901234567890 , 1.23456789e-03, 12345.6789, 0.000123456789, 0.99999999e-08]> : tensor<10xf32>}> : () -> tensor<10xf32>
  return %0 : tensor<10xf32>
}

// The quick path stops at the end of each row.
// CHECK-LABEL: @rows
// CHECK{LITERAL}: dense<[[[[1.000000e+00, 2.000000e+00]], [[3.000000e+00, 4.000000e+00]]], [[[5.000000e+00, 6.000000e+00]], [[7.000000e+00, 8.000000e+00]]]]>
func.func @rows() -> tensor<2x2x1x2xf16> {
  %0 = "tosa.const"() <{values = dense<[[[[1.0, 2.0]], [[3.0, 4.0]]], [[[5.0, 6.0]], [[7.0, 8.0]]]]> : tensor<2x2x1x2xf16>}> : () -> tensor<2x2x1x2xf16>
  return %0 : tensor<2x2x1x2xf16>
}
