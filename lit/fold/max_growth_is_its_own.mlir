// What a fold adds under `max-growth` leaves the allowance of the next pass whole.
// RUN: tosa-opt --tosa-layerwise-constant-fold=max-growth=1000000 --tosa-reduce-transposes --mlir-elide-elementsattrs-if-larger=8 %s | FileCheck %s --implicit-check-not=tosa.tile --implicit-check-not=tosa.transpose

// CHECK: tosa.add %arg0

func.func @big() -> tensor<2x100000xf32> {
  %c = "tosa.const"() <{values = dense<[[1.0],[2.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %m = tosa.const_shape {values = dense<[1,100000]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %c, %m : (tensor<2x1xf32>, !tosa.shape<2>) -> tensor<2x100000xf32>
  return %0 : tensor<2x100000xf32>
}
func.func @main(%x: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %c = "tosa.const"() <{values = dense<[[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %1 = tosa.add %0, %c : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %2, %c : tensor<3x2xf32>, tensor<2x3xf32>
}
