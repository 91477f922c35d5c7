// Builtin, quantized and foreign types print in their canonical spelling.
// RUN: tosa-opt --split-input-file %s | FileCheck %s
// RUN: tosa-opt --split-input-file --mlir-print-op-generic %s | tosa-opt --split-input-file | FileCheck %s

// CHECK: func.func private @integers(i1, i4, i8, i48, i64, ui8, si16, i128, index)
// CHECK-NEXT: func.func private @floats(f16, bf16, f32, f64, f8E4M3FN, f8E5M2, f80, f128, tf32)
// CHECK-NEXT: func.func private @tensors(tensor<f32>, tensor<0x2xf32>, tensor<?x3xi8>, tensor<*xf16>, tensor<2xf32, "sparse">)
// CHECK-NEXT: func.func private @others(none, complex<f32>, tuple<i32, tuple<>>, vector<2x4xf32>, memref<?x2xi8>)
// CHECK-NEXT: func.func private @functions(() -> (), (i32) -> i32, (i8, i8) -> (i1, i1)) -> (() -> i32)
// CHECK-NEXT: func.func private @dialects(!tosa.shape<3>, !other.thing<"a>b", [1, {2}]>, !other.plain)
func.func private @integers(i1, i4, i8, i48, i64, ui8, si16, i128, index)
func.func private @floats(f16, bf16, f32, f64, f8E4M3FN, f8E5M2, f80, f128, tf32)
func.func private @tensors(tensor<f32>, tensor<0 x 2 x f32>, tensor<?x3xi8>, tensor<*xf16>, tensor<2xf32, "sparse">)
func.func private @others(none, complex<f32>, tuple<i32, tuple<>>, vector<2x4xf32>, memref<?x2xi8>)
func.func private @functions(() -> (), (i32) -> (i32), (i8, i8) -> (i1, i1)) -> (() -> i32)
func.func private @dialects(!tosa.shape<3>, !other.thing<"a>b", [1, {2}]>, !other.plain)

// -----

// CHECK: func.func private @per_tensor(tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-3>>, tensor<2x!quant.uniform<u8:f32, 2.500000e-01>>)
// CHECK-NEXT: func.func private @narrow_range(tensor<2x!quant.uniform<i8<-127:127>:f32, 7.812500e-03>>)
// CHECK-NEXT: func.func private @full_range(tensor<2x!quant.uniform<i8:f32, 1.000000e+00>>)
// CHECK-NEXT: func.func private @per_axis(tensor<2x3x!quant.uniform<i8:f32:0, {5.000000e-01:1,2.000000e+00}>>)
func.func private @per_tensor(tensor<2x!quant.uniform<i8:f32, 0.5:-3>>, tensor<2x!quant.uniform<u8:f32, 0.25:0>>)
func.func private @narrow_range(tensor<2x!quant.uniform<i8<-127:127>:f32, 0.0078125>>)
func.func private @full_range(tensor<2x!quant.uniform<i8<-128:127>:f32, 1.0>>)
func.func private @per_axis(tensor<2x3x!quant.uniform<i8:f32:0, {0.5:1, 2.0}>>)
