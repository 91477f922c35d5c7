// Blobs print in the order of their first use. One may have two shapes, or no data, or no user.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK: module {
// CHECK-NEXT: func.func @main() -> (tensor<2xi16>, tensor<1x2xi16>, tensor<2xi8>, tensor<2xf32>) {
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense_resource<second> : tensor<2xi16>}> : () -> tensor<2xi16>
// CHECK-NEXT: %1 = "tosa.const"() <{values = dense_resource<second> : tensor<1x2xi16>}> : () -> tensor<1x2xi16>
// CHECK-NEXT: %2 = "tosa.const"() <{values = dense_resource<first> : tensor<2xi8>}> : () -> tensor<2xi8>
// CHECK-NEXT: %3 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: return %0, %1, %2, %3 : tensor<2xi16>, tensor<1x2xi16>, tensor<2xi8>, tensor<2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK: {-#
// CHECK-NEXT: dialect_resources: {
// CHECK-NEXT: builtin: {
// CHECK-NEXT: second: "0x020000000100FF7F",
// CHECK-NEXT: first: "0x01000000AB0C"
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: #-}
func.func @main() -> (tensor<2xi16>, tensor<1x2xi16>, tensor<2xi8>, tensor<2xf32>) {
  %0 = "tosa.const"() <{values = dense_resource<second> : tensor<2xi16>}> : () -> tensor<2xi16>
  %1 = "tosa.const"() <{values = dense_resource<second> : tensor<1x2xi16>}> : () -> tensor<1x2xi16>
  %2 = "tosa.const"() <{values = dense_resource<first> : tensor<2xi8>}> : () -> tensor<2xi8>
  %3 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
  return %0, %1, %2, %3 : tensor<2xi16>, tensor<1x2xi16>, tensor<2xi8>, tensor<2xf32>
}

{-#
  dialect_resources: {
    builtin: {
      first: "0x01000000ab0c",
      unused: "0x0100000000",
      second: "0x020000000100ff7f"
    }
  }
#-}
