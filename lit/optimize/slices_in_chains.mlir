// A slice is part of a chain of reshapes and transposes, and reads the chain's source if it can.
// RUN: tosa-opt --tosa-optimize --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @second_half(
// CHECK-DAG: %[[START:.*]] = tosa.const_shape {values = dense<[3, 0]>
// CHECK-DAG: %[[SIZE:.*]] = tosa.const_shape {values = dense<[3, 4]>
// CHECK: %[[PART:.*]] = tosa.slice %arg0, %[[START]], %[[SIZE]]
// CHECK-NEXT: return %[[PART]]
func.func @second_half(%x: tensor<6x4xf32>) -> tensor<3x4xf32> {
  %split = tosa.const_shape {values = dense<[2, 3, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %start = tosa.const_shape {values = dense<[0, 1, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %size = tosa.const_shape {values = dense<[3, 1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %joined = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %split : (tensor<6x4xf32>, !tosa.shape<3>) -> tensor<2x3x4xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0, 2>} : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %2 = tosa.slice %1, %start, %size : (tensor<3x2x4xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<3x1x4xf32>
  %3 = tosa.reshape %2, %joined : (tensor<3x1x4xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  return %3 : tensor<3x4xf32>
}

// Every other row is no window of the source.
// CHECK-LABEL: @even_rows(
// CHECK: tosa.reshape
// CHECK-NEXT: tosa.slice
func.func @even_rows(%x: tensor<6x4xf32>) -> tensor<3x1x4xf32> {
  %split = tosa.const_shape {values = dense<[3, 2, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %start = tosa.const_shape {values = dense<0> : tensor<3xindex>} : () -> !tosa.shape<3>
  %size = tosa.const_shape {values = dense<[3, 1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %x, %split : (tensor<6x4xf32>, !tosa.shape<3>) -> tensor<3x2x4xf32>
  %1 = tosa.slice %0, %start, %size : (tensor<3x2x4xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<3x1x4xf32>
  return %1 : tensor<3x1x4xf32>
}
