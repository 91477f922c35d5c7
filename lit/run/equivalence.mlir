// --check-equivalence names the pass that changes a result, and no pass that it merely cannot follow.
// RUN: tosa-opt --check-equivalence --strict-float --canonicalize %s -o %t 2>&1 | FileCheck %s
// RUN: not tosa-opt --check-equivalence --emulate=22 --cse --canonicalize --symbol-dce %s 2>&1 | FileCheck %s --check-prefix=BLAME
// RUN: not tosa-opt --check-equivalence --strict-float --tosa-to-linalg-pipeline %s 2>&1 | FileCheck %s --check-prefix=LOWERED

// CHECK: @main result 0: largest difference 0 (relative tolerance 1e-4)
// BLAME: error: {{.*}}result 0 of @main differs by up to inf
// BLAME: the first pass at fault is --canonicalize
// BLAME: equivalence.mlir:[[@LINE+11]]:8: note: the rule at fault is multiply-by-float-zero (as mlir-opt), on this tosa.mul
// BLAME: note: tosa.{{.*}}: this is the first op whose value differs
// BLAME-NOT: module
// LOWERED: so @main could not be evaluated in its second form
// LOWERED-NOT: at fault


func.func @main(%a0: tensor<16xf32>) -> tensor<16xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<16xf32>}> : () -> tensor<16xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.log %a0 : (tensor<16xf32>) -> tensor<16xf32>
  %3 = tosa.mul %2, %0, %1 : (tensor<16xf32>, tensor<16xf32>, tensor<1xi8>) -> tensor<16xf32>
  return %3 : tensor<16xf32>
}
