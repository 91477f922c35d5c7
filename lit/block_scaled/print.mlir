// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt %s | tosa-opt | FileCheck %s
// RUN: tosa-opt --mlir-elide-elementsattrs-if-larger=1 %s | FileCheck --check-prefix=ELIDED %s

// Data prints back in the form that it was written in. Builtin numbers lose a leading type.

// CHECK: a.builtin = dense<[1, -2]> : tensor<2xi32>
// CHECK-SAME: a.complex = dense<(1.000000e+00,2.000000e+00)> : tensor<1xcomplex<f32>>
// CHECK-SAME: a.list = dense<tensor<2x!tosa.mxint8> : [1 : i8, -2 : i8]>
// CHECK-SAME: a.mxi8 = dense<tensor<2xmxi8> : [1 : i8, -56 : i8]>
// CHECK-SAME: a.scales = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:mxi8, {4.000000e+00, 5.877470e-39, 0x7FF8000000000000}>
// CHECK-SAME: a.splat = dense<tensor<2x!tosa.mxint8> : 7 : i8>
// CHECK-SAME: a.strings = dense<["0x01", "0xfe"]> : tensor<2x!tosa.mxint8>
// CHECK-SAME: a.token = token
// ELIDED: a.list = dense_resource<__elided__> : tensor<2x!tosa.mxint8>
// ELIDED-SAME: a.splat = dense<tensor<2x!tosa.mxint8> : 7 : i8>
module attributes {
  a.builtin = dense<tensor<2xi32> : [1 : i32, -2 : i32]>,
  a.complex = dense<tensor<1xcomplex<f32>> : [[1.0 : f32, 2.0 : f32]]>,
  a.list = dense<tensor<2x!tosa.mxint8> : [1 : i8, -2 : i8]>,
  a.mxi8 = dense<[1, 200]> : tensor<2xmxi8>,
  a.scales = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:mxi8, {3.0, 0.0 : f8E8M0FNU, 0xFF}>,
  a.splat = dense<tensor<2x!tosa.mxint8> : [7 : i8, 7 : i8]>,
  a.strings = dense<["0x01", "0xfe"]> : tensor<2x!tosa.mxint8>,
  a.token = token
} {
  // CHECK: tosa.variable "private" @v : tensor<2xf32>
  tosa.variable "private" @v : tensor<2xf32>
}
