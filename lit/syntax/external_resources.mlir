// Strings and blobs are normalized, and a block whose entries are all left out stays.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-elide-resource-strings-if-larger=0 %s | FileCheck %s --check-prefix=EMPTY

// CHECK: blob: "0x08000000AB",
// CHECK-NEXT: text: "a\0A"

// EMPTY: {-#
// EMPTY-NOT: external_resources
// EMPTY: #-}
{-# external_resources: { tool: { blob: "0x08000000ab", text: "a\n" } } #-}
