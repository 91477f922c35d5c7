// RUN: tosa-opt --tosa-downgrade-1-1-to-1-0 --check-equivalence %s \
// RUN:   --tosa-attach-target='profiles=pro_int,pro_fp extensions=bf16,fp8e4m3' --tosa-validate=strict-op-spec-alignment \
// RUN:   | FileCheck %s

// By way of i8, as in mlir-opt, every number between -0.5 and 0.5 would be false.
// CHECK-LABEL: @float_to_bool
// CHECK: %[[ZERO:.*]] = tosa.equal %arg0
// CHECK: tosa.logical_not %[[ZERO]]
func.func @float_to_bool(%x: tensor<9xf32>) -> tensor<9xi1> {
  %r = tosa.cast %x : (tensor<9xf32>) -> tensor<9xi1>
  return %r : tensor<9xi1>
}

// CHECK-LABEL: @global_pool
// CHECK-NEXT: tosa.max_pool2d %arg0 kernel([4, 6]) stride([1, 1]) pad([0, 0, 0, 0])
// CHECK-NEXT: return
func.func @global_pool(%x: tensor<1x4x6x2xf32>) -> tensor<1x1x1x2xf32> {
  %h = tosa.dim %x axis(1) : (tensor<1x4x6x2xf32>) -> !tosa.shape<1>
  %w = tosa.dim %x axis(2) : (tensor<1x4x6x2xf32>) -> !tosa.shape<1>
  tosa.assert_equal_shape %h, %h allow_broadcast(false) : (!tosa.shape<1>, !tosa.shape<1>) -> ()
  %kernel = tosa.concat_shape %h, %w : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %stride = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %pad = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %r = tosa.max_pool2d_adaptive %x, %kernel, %stride, %pad : (tensor<1x4x6x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x1x1x2xf32>
  return %r : tensor<1x1x1x2xf32>
}

// CHECK-LABEL: @rows_of_bools
// CHECK: tosa.add
// CHECK: tosa.gather {{.*}} : (tensor<1x9x3xi8>, tensor<1x4xi32>) -> tensor<1x4x3xi8>
func.func @rows_of_bools(%x: tensor<1x9x3xi1>, %at: tensor<1x2xi32>) -> tensor<1x4x3xi1> {
  %two = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.row_gather %x, %at, %two : (tensor<1x9x3xi1>, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x4x3xi1>
  return %r : tensor<1x4x3xi1>
}

// CHECK-LABEL: @mixed_product
// CHECK: tosa.transpose
// CHECK: tosa.tile
// CHECK: tosa.matmul {{.*}} -> tensor<2x3x5xf32>
// CHECK: tosa.cast {{.*}} -> tensor<2x3x5xbf16>
func.func @mixed_product(%a: tensor<2x3x4xbf16>, %b: tensor<1x5x4xf8E4M3FN>) -> tensor<2x3x5xbf16> {
  %za = tosa.const values(dense<0.0> : tensor<1xbf16>) : () -> tensor<1xbf16>
  %zb = tosa.const values(dense<0.0> : tensor<1xf8E4M3FN>) : () -> tensor<1xf8E4M3FN>
  %r = tosa.matmul_t %a, %b, %za, %zb : (tensor<2x3x4xbf16>, tensor<1x5x4xf8E4M3FN>, tensor<1xbf16>, tensor<1xf8E4M3FN>) -> tensor<2x3x5xbf16>
  return %r : tensor<2x3x5xbf16>
}

// CHECK-LABEL: @argmin_of_fp8
// CHECK: tosa.negate {{.*}} -> tensor<2x7xf16>
// CHECK: tosa.argmax
func.func @argmin_of_fp8(%x: tensor<2x7xf8E4M3FN>) -> tensor<2xi32> {
  %r = tosa.argmin %x axis(1) : (tensor<2x7xf8E4M3FN>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @unsigned
// CHECK: tosa.bitwise_and
// CHECK-NEXT: return
func.func @unsigned(%x: tensor<9xi8>) -> tensor<9xi32> {
  %r = tosa.cast %x input_unsigned(true) : (tensor<9xi8>) -> tensor<9xi32>
  return %r : tensor<9xi32>
}
