// --compare finds the op at which two models part, in any format and after optimization.
// RUN: tosa-opt %s --tosa-optimize --fast-math --emit-tosa -o %t.tosa
// RUN: tosa-opt %s --compare %t.tosa 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: tosa-opt %s --emulate=22 --canonicalize --tosa-optimize --output-version=19 -o %t.lossy.mlir
// RUN: not tosa-opt %s --compare %t.lossy.mlir --save-input %t.npz 2>&1 | FileCheck %s
// RUN: not tosa-opt %s --compare %t.lossy.mlir --arg %t.npz 2>&1 | FileCheck %s
// RUN: not tosa-opt %s --run --arg %t.npz --stop-at-nan 2>&1 | FileCheck %s --check-prefix=NAN

// SAME: @main result 0: largest difference
// CHECK: error: func.func: result 0 of @main differs by up to inf
func.func @main(%x: tensor<2x8xf32>) -> tensor<16xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %shape = tosa.const_shape {values = dense<16> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tanh %x : (tensor<2x8xf32>) -> tensor<2x8xf32>
  // NAN: compare.mlir:[[@LINE+2]]:8: error: tosa.log: it is the first op to make a NaN, at [0, {{[0-7]}}]
  // CHECK: compare.mlir:[[@LINE+1]]:8: note: tosa.log: this is the first op whose value differs
  %1 = tosa.log %0 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  %2 = tosa.mul %1, %zero, %shift : (tensor<2x8xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<2x8xf32>
  %3 = tosa.add %2, %0 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %4 = tosa.reshape %3, %shape : (tensor<2x8xf32>, !tosa.shape<1>) -> tensor<16xf32>
  return %4 : tensor<16xf32>
}
