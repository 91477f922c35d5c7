// RUN: tosa-opt --strict-float --print-rewrites --tosa-optimize %s -o /dev/null 2>&1 | FileCheck %s

func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %c = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  // CHECK-DAG: print_rewrites.mlir:7:8: applied fold (exact) to tosa.reciprocal
  %0 = tosa.reciprocal %c : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK-DAG: print_rewrites.mlir:9:8: refused {{.*}} on tosa.add: {{.*}}floats are strict
  %1 = tosa.add %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
