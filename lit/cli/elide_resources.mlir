// Blobs above the limit are left out.
// RUN: tosa-opt --mlir-elide-resource-strings-if-larger=20 %s | FileCheck %s

// CHECK: #map = affine_map<(d0) -> (d0)>
// CHECK-NEXT: module {
// CHECK-NEXT: func.func private @main() attributes {a.long = dense_resource<long> : tensor<16xi8>, a.map = #map, a.short = dense_resource<short> : tensor<1xi8>}
// CHECK-NEXT: }
// CHECK: {-#
// CHECK-NEXT: dialect_resources: {
// CHECK-NEXT: builtin: {
// CHECK-NEXT: short: "0x0100000007"
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: #-}
func.func private @main() attributes {a.long = dense_resource<long> : tensor<16xi8>, a.map = affine_map<(i) -> (i)>, a.short = dense_resource<short> : tensor<1xi8>}

{-#
  dialect_resources: {
    builtin: {
      long: "0x01000000000102030405060708090A0B0C0D0E0F",
      short: "0x0100000007"
    }
  }
#-}
