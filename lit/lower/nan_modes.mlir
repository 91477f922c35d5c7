// IGNORE adds a compare and a select for floats. Where there is nothing but NaN, the result is NaN.
// RUN: tosa-opt --tosa-to-linalg-named --tosa-to-linalg %s | FileCheck %s

// CHECK-LABEL: @propagate
// CHECK: %[[MAX:.*]] = arith.maximumf
// CHECK-NEXT: linalg.yield %[[MAX]]
func.func @propagate(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.maximum %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @ignore
// CHECK: %[[MIN:.*]] = arith.minimumf %in, %in_0
// CHECK-NEXT: %[[A:.*]] = arith.cmpf uno, %in, %in
// CHECK-NEXT: %[[B:.*]] = arith.cmpf uno, %in_0, %in_0
// CHECK-NEXT: %[[FIRST:.*]] = arith.select %[[A]], %in_0, %[[MIN]]
// CHECK-NEXT: arith.select %[[B]], %in, %[[FIRST]]
func.func @ignore(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.minimum %a, %b {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @integers
// CHECK: %[[MAX:.*]] = arith.maxsi
// CHECK-NEXT: linalg.yield %[[MAX]]
func.func @integers(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.maximum %a, %b {nan_mode = IGNORE} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: @clamp
// CHECK: %[[CLAMPED:.*]] = arith.maximumf {{.*}}, %[[LOW:.*]] : f32
// CHECK-NEXT: %[[NAN:.*]] = arith.cmpf uno, %in, %in
// CHECK-NEXT: arith.select %[[NAN]], %[[LOW]], %[[CLAMPED]]
func.func @clamp(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.clamp %a {min_val = 1.0 : f32, max_val = 5.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @reduce
// CHECK: arith.constant 0xFF800000 : f32
// CHECK: %reduced = linalg.reduce {{.*}} dimensions = [1]
// CHECK: %expanded = tensor.expand_shape %reduced {{.*}} output_shape [2, 1]
// CHECK: %[[FOUND:.*]]:2 = linalg.reduce
// CHECK: arith.cmpf uno
// CHECK: arith.constant 0x7FC00000 : f32
// CHECK: linalg.select ins(%[[FOUND]]#1,
func.func @reduce(%a: tensor<2x3xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>) {
  %0 = tosa.reduce_max %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %1 = tosa.reduce_max %a {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %0, %1 : tensor<2x1xf32>, tensor<2x1xf32>
}

// A NaN that counts is never replaced. One that is skipped never replaces anything.
// CHECK-LABEL: @argmax
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK: arith.cmpf ugt, %in, %[[BEST:.*]] : f32
// CHECK-NEXT: arith.cmpf ord, %[[BEST]], %[[BEST]]
// CHECK: arith.cmpf ord, %in, %in
func.func @argmax(%a: tensor<2x3xf32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %1 = tosa.argmax %a {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @max_pool
// CHECK: linalg.pooling_nhwc_max
// CHECK: %[[NAN:.*]] = arith.constant 0x7FC00000 : f32
// CHECK: tensor.yield %[[NAN]]
// CHECK: %[[START:.*]] = arith.constant 0x7FC00000 : f32
// CHECK: linalg.fill ins(%[[START]] : f32)
// CHECK: linalg.generic
// CHECK: arith.cmpf uno
func.func @max_pool(%a: tensor<1x3x3x1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  %1 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 1, 0>, nan_mode = IGNORE} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %0, %1 : tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>
}
