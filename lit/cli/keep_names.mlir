// Values keep their names. A replacement inherits one, and any other new value gets a number
// that no value has had.
// RUN: tosa-opt %s --keep-names --verify-roundtrip --tosa-layerwise-constant-fold | FileCheck %s
// RUN: tosa-opt %s --keep-names --output-version=19 | tosa-opt --keep-names | FileCheck %s --check-prefix=OLD
// RUN: tosa-opt %s --keep-names --tosa-layerwise-constant-fold --tosa-extract="from=40 to=sum" | FileCheck %s --check-prefix=CUT
// RUN: tosa-opt %s --keep-names --view-op-graph -o %t 2>&1 | FileCheck %s --check-prefix=GRAPH

// CHECK-LABEL: @main(%x: tensor<2x2xf32>)
// CHECK-NEXT: %40 = "tosa.const"{{.*}}[1.000000e+00, 3.000000e+00]
// CHECK-NEXT: %sum = tosa.add %x, %40
// CHECK-NEXT: return %sum

// OLD: %41 = "tosa.const"{{.*}}dense<[1, 0]>
// OLD: %40 = tosa.transpose %7, %41

// CUT: @main(%40: tensor<2x2xf32> {tosa.tensor_name = "%40"}, %x:
// CUT-NEXT: %sum = tosa.add %x, %40

// GRAPH: label = "builtin.module\l"
// GRAPH: label = "%x\l
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %7 = "tosa.const"() <{values = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %40 = tosa.transpose %7 {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  // GRAPH: label = "%sum = tosa.add\ltensor<2x2xf32>\l{{.*}}keep_names.mlir:[[@LINE+1]]:10\l"
  %sum = tosa.add %x, %40 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %sum : tensor<2x2xf32>
}

// Results stay a group, and what a call becomes has the name of the call.
// RUN: tosa-opt %s --keep-names --inline | tosa-opt --keep-names | FileCheck %s --check-prefix=INLINE
// INLINE-LABEL: @caller
// INLINE: %sum = tosa.abs %y
// INLINE: %3 = tosa.add %sum,
// INLINE: %pair:2 = "other.op"(%3)
// INLINE: return %pair#1
func.func @caller(%y: tensor<2x2xf32>) -> i32 {
  %sum = tosa.abs %y : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = call @main(%sum) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %pair:2 = "other.op"(%3) : (tensor<2x2xf32>) -> (i32, i32)
  return %pair#1 : i32
}
