// Constants above the limit are left out, but never splats.
// RUN: tosa-opt --mlir-elide-elementsattrs-if-larger=2 %s | FileCheck %s

// CHECK: func.func @main() -> (tensor<2xi8>, tensor<4xi8>, tensor<8xi8>) {
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
// CHECK-NEXT: %1 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<4xi8>}> : () -> tensor<4xi8>
// CHECK-NEXT: %2 = "tosa.const"() <{values = dense<5> : tensor<8xi8>}> : () -> tensor<8xi8>
// CHECK-NEXT: return %0, %1, %2 : tensor<2xi8>, tensor<4xi8>, tensor<8xi8>
// CHECK-NEXT: }
func.func @main() -> (tensor<2xi8>, tensor<4xi8>, tensor<8xi8>) {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %2 = "tosa.const"() <{values = dense<5> : tensor<8xi8>}> : () -> tensor<8xi8>
  return %0, %1, %2 : tensor<2xi8>, tensor<4xi8>, tensor<8xi8>
}
