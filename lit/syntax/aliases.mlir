// Aliases are resolved as they are read. Only affine maps get new ones.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK: #map = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT: module {
// CHECK-NEXT: func.func @main() -> tensor<2xf32> attributes {a.map = #map} {
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
!element = f32
!row = tensor<2x!element>
#data = dense<[1.0, 2.0]> : !row
#swap = affine_map<(i, j) -> (j, i)>
func.func @main() -> !row attributes {a.map = #swap} {
  %0 = "tosa.const"() <{values = #data}> : () -> !row
  return %0 : !row
}
