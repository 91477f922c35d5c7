// In local scope there are no aliases and no blobs.
// RUN: tosa-opt --mlir-print-local-scope %s | FileCheck %s

// CHECK-NOT: #map
// CHECK: a.map = affine_map<(d0) -> (d0)>
// CHECK-NOT: dialect_resources
func.func private @main() attributes {a.long = dense_resource<long> : tensor<16xi8>, a.map = affine_map<(i) -> (i)>, a.short = dense_resource<short> : tensor<1xi8>}

{-#
  dialect_resources: {
    builtin: {
      long: "0x01000000000102030405060708090A0B0C0D0E0F",
      short: "0x0100000007"
    }
  }
#-}
