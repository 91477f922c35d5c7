// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --emit-bytecode %s -o %t
// RUN: tosa-opt --emit-bytecode %t -o %t.again
// RUN: tosa-opt %t.again | FileCheck %s

// A resource keeps its data wherever it is named, and is written once.

// CHECK: builtin: {
// CHECK-DAG: in_memref: "0x0400000001000000"
// CHECK-DAG: in_string: "0x0400000002000000"
// CHECK-DAG: in_dialect: "0x0400000003000000"
// CHECK-DAG: in_both: "0x0400000004000000"
// CHECK-NOT: "0x
"other.op"() {
  a = tuple<memref<1xf32, {x = dense_resource<in_memref> : tensor<1xi32>}>>,
  b = "text" : tensor<1xf32, dense_resource<in_string> : tensor<1xi32>>,
  c = #other.list<dense_resource<in_dialect> : tensor<1xi32>, dense_resource<in_both> : tensor<1xi32>>,
  d = dense_resource<in_both> : tensor<1xi32>
} : () -> ()

{-# dialect_resources: { builtin: {
  in_memref: "0x0400000001000000",
  in_string: "0x0400000002000000",
  in_dialect: "0x0400000003000000",
  in_both: "0x0400000004000000"
} } #-}
