// Ops that compute where to read do so in the body of a linalg.generic.
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s

// CHECK-LABEL: @reverse
// CHECK: %[[LAST:.*]] = arith.subi %dim, %c1
// CHECK-NEXT: %[[AT:.*]] = arith.subi %[[LAST]],
// CHECK-NEXT: tensor.extract %arg0[%[[AT]]]
// CHECK-NEXT: linalg.yield %extracted : !quant.uniform
!q = !quant.uniform<i8:f32, 0.5>
func.func @reverse(%a: tensor<4x!q>) -> tensor<4x!q> {
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<4x!q>) -> tensor<4x!q>
  return %0 : tensor<4x!q>
}

// CHECK-LABEL: @tile
// CHECK: tosa.reshape {{.*}} : (tensor<3x2xf32>, !tosa.shape<1>) -> tensor<6xf32>
func.func @tile(%a: tensor<2xf32>) -> tensor<6xf32> {
  %m = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %m : (tensor<2xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: @gather
// CHECK: %[[ROW:.*]] = arith.index_cast %in : i32 to index
// CHECK: tensor.extract %arg0[%{{.*}}, %[[ROW]], %
func.func @gather(%a: tensor<1x4x2xf32>, %i: tensor<1x3xi32>) -> tensor<1x3x2xf32> {
  %0 = tosa.gather %a, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return %0 : tensor<1x3x2xf32>
}

// CHECK-LABEL: @table
// CHECK: %[[AT:.*]] = arith.addi {{.*}}, %c128 : index
// CHECK-NEXT: tensor.extract %arg1[%[[AT]]]
func.func @table(%a: tensor<4xi8>, %t: tensor<256xi8>) -> tensor<4xi8> {
  %0 = tosa.table %a, %t : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// A position before the first pixel rounds down, so its weights stay between 0 and the scale.
// CHECK-LABEL: @resize_with_negative_offset
// CHECK: arith.floordivsi
// CHECK-NOT: arith.divsi
// CHECK: linalg.yield
func.func @resize_with_negative_offset(%a: tensor<1x2x2x1xi8>) -> tensor<1x4x4x1xi32> {
  %s = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %s, %o, %b {mode = BILINEAR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xi32>
  return %0 : tensor<1x4x4x1xi32>
}

// CHECK-LABEL: @fourier
// CHECK: ["parallel", "parallel", "parallel", "reduction", "reduction"]
// CHECK: math.cos
// CHECK: } -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
func.func @fourier(%a: tensor<1x2x4xf32>) -> tensor<1x2x3xf32> {
  %re, %im = tosa.rfft2d %a : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %im : tensor<1x2x3xf32>
}
