// A float prints in six digits if that reads back, else in full, else as its bits.
// RUN: tosa-opt --split-input-file %s | FileCheck %s
// RUN: tosa-opt --split-input-file --mlir-print-op-generic %s | tosa-opt --split-input-file | FileCheck %s

// CHECK: func.func private @f32() attributes {d.value = dense<[1.000000e-01, -0.000000e+00, 0.333333343, 0x4B800000, 1.401300e-45, 3.40282347E+38]> : tensor<6xf32>}
func.func private @f32() attributes {d.value = dense<[0.1, -0.0, 0.333333343, 16777216.0, 1.0e-45, 3.40282347e38]> : tensor<6xf32>}

// -----

// CHECK: func.func private @not_finite() attributes {d.value = dense<[0x7F800000, 0xFF800000, 0x7FC00001]> : tensor<3xf32>}
func.func private @not_finite() attributes {d.value = dense<[1.0e39, 0xFF800000, 0x7FC00001]> : tensor<3xf32>}

// -----

// CHECK: func.func private @f16_rounds_to_nearest() attributes {d.value = dense<[1.000980e+00, 1.000000e+00, 6.550400e+04, 5.960460e-08]> : tensor<4xf16>}
func.func private @f16_rounds_to_nearest() attributes {d.value = dense<[1.000488282, 1.00048828125, 65504.0, 6.0e-8]> : tensor<4xf16>}

// -----

// CHECK: func.func private @bf16() attributes {d.value = dense<[3.140630e+00, 9.969200e+37]> : tensor<2xbf16>}
func.func private @bf16() attributes {d.value = dense<[3.14159, 1.0e38]> : tensor<2xbf16>}

// -----

// CHECK: func.func private @f64() attributes {d.value = dense<[1.000000e-01, 3.1415926535897931, 4.940660e-324]> : tensor<3xf64>}
func.func private @f64() attributes {d.value = dense<[0.1, 3.141592653589793, 4.9e-324]> : tensor<3xf64>}

// -----

// CHECK: func.func private @f8() attributes {d.e4 = dense<[3.125000e-01, 4.480000e+02]> : tensor<2xf8E4M3FN>, d.e5 = dense<[3.125000e-01, 5.734400e+04]> : tensor<2xf8E5M2>}
func.func private @f8() attributes {d.e4 = dense<[0.3, 448.0]> : tensor<2xf8E4M3FN>, d.e5 = dense<[0.3, 57344.0]> : tensor<2xf8E5M2>}
