// The report counts work and memory, and gives all of it as JSON too.
// RUN: tosa-opt --input-version=19 --report %s -o %t 2>&1 | FileCheck %s
// RUN: tosa-opt --input-version=19 --report=json %s -o %t 2>&1 | FileCheck %s --check-prefix=JSON

// 3 x 4 results of 2 products each. While tanh runs, its input and its result are live.
// CHECK: multiply-adds 24 24
// CHECK-NEXT: peak activation bytes 96 96
// CHECK: largest weights before
// CHECK-NEXT: 32 bytes {{.*}}costs.mlir:[[@LINE+4]]:8 tensor<1x2x4xf32>
// JSON: {"after":{"constant_bytes":32,"largest_weights":[{"bytes":32,"place":"{{[^"]*}}","type":"tensor<1x2x4xf32>"}],"multiply_adds":24,
// JSON-SAME: "tosa.matmul":1,"tosa.tanh":1},"peak_activation_bytes":96},"before":
func.func @main(%x: tensor<1x3x2xf32>) -> tensor<1x3x4xf32> {
  %w = "tosa.const"() <{value = dense<[[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]]> : tensor<1x2x4xf32>}> : () -> tensor<1x2x4xf32>
  %0 = tosa.matmul %x, %w : (tensor<1x3x2xf32>, tensor<1x2x4xf32>) -> tensor<1x3x4xf32>
  %1 = tosa.tanh %0 : (tensor<1x3x4xf32>) -> tensor<1x3x4xf32>
  return %1 : tensor<1x3x4xf32>
}
