// The report has a line for each step.
// RUN: tosa-opt --cse --mlir-timing %s -o %t 2>&1 | FileCheck %s

// CHECK: Total Execution Time
// CHECK: %) Parser
// CHECK: %) cse
// CHECK: %) Output
// CHECK: (100.0%) Total
func.func @main() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
