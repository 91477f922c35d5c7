// RUN: tosa-opt %s | tosa-opt | FileCheck %s
// RUN: tosa-opt --emit-bytecode %s -o %t
// RUN: tosa-opt %t | FileCheck %s

// Equal indices are a splat, but one number would read back as the index of only one value.

// CHECK: a = sparse<{{\[\[}}1, 1], [1, 1]], [3, 4]> : tensor<2x2xi8>
// CHECK-SAME: b = sparse<[2, 2], [5, 6]> : tensor<4xi8>
// CHECK-SAME: c = sparse<1, 7> : tensor<2x2xi8>
"other.op"() {
  a = sparse<[[1, 1], [1, 1]], [3, 4]> : tensor<2x2xi8>,
  b = sparse<[2, 2], [5, 6]> : tensor<4xi8>,
  c = sparse<[[1, 1]], [7]> : tensor<2x2xi8>
} : () -> ()
