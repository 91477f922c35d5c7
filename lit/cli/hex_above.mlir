// The limit for hex can be lowered.
// RUN: tosa-opt --mlir-print-elementsattrs-with-hex-if-larger=2 %s | FileCheck %s

// CHECK: func.func @main() -> (tensor<2xi8>, tensor<4xi8>, tensor<8xi8>) {
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
// CHECK-NEXT: %1 = "tosa.const"() <{values = dense<"0x01020304"> : tensor<4xi8>}> : () -> tensor<4xi8>
// CHECK-NEXT: %2 = "tosa.const"() <{values = dense<5> : tensor<8xi8>}> : () -> tensor<8xi8>
// CHECK-NEXT: return %0, %1, %2 : tensor<2xi8>, tensor<4xi8>, tensor<8xi8>
// CHECK-NEXT: }
func.func @main() -> (tensor<2xi8>, tensor<4xi8>, tensor<8xi8>) {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %2 = "tosa.const"() <{values = dense<5> : tensor<8xi8>}> : () -> tensor<8xi8>
  return %0, %1, %2 : tensor<2xi8>, tensor<4xi8>, tensor<8xi8>
}
