// `--tosa-optimize` never turns an integer weight into floats. The folder, asked for by name, does.
// RUN: tosa-opt --tosa-optimize %s | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: tosa-opt --tosa-optimize=max-growth=1000000 %s | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefixes=CHECK,FOLDED

// CHECK-LABEL: @dequantized
// KEPT: dense<[1, -2, 3]> : tensor<3xi8>
// KEPT: tosa.cast
// KEPT: tosa.mul
// FOLDED: dense<[5.000000e-01, -1.000000e+00, 1.500000e+00]>
func.func @dequantized() -> tensor<3xf32> {
  %w = "tosa.const"() <{values = dense<[1, -2, 3]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %scale = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.cast %w : (tensor<3xi8>) -> tensor<3xf32>
  %1 = tosa.mul %0, %scale, %shift : (tensor<3xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// Nor does it grow to i32 on the way. What only moves it still folds.
// CHECK-LABEL: @with_zero_point
// KEPT: dense<[3, -2, 1]> : tensor<3xi8>
// KEPT-NOT: tosa.reverse
// KEPT: (tensor<3xi8>) -> tensor<3xi32>
// FOLDED: dense<[2.000000e+00, -3.000000e+00, 0.000000e+00]>
func.func @with_zero_point() -> tensor<3xf32> {
  %w = "tosa.const"() <{values = dense<[1, -2, 3]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %zp = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.reverse %w {axis = 0 : i32} : (tensor<3xi8>) -> tensor<3xi8>
  %1 = tosa.cast %0 : (tensor<3xi8>) -> tensor<3xi32>
  %2 = tosa.sub %1, %zp : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi32>
  %3 = tosa.cast %2 : (tensor<3xi32>) -> tensor<3xf32>
  return %3 : tensor<3xf32>
}

// Positions are no weights.
// CHECK-LABEL: @positions
// CHECK-NEXT: dense<[0.000000e+00, 1.000000e+00, 2.000000e+00]>
func.func @positions() -> tensor<3xf32> {
  %p = "tosa.const"() <{values = dense<[0, 1, 2]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %0 = tosa.cast %p : (tensor<3xi64>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// A weight may also become floats by way of a palette.
// CHECK-LABEL: @palette
// KEPT: dense<{{\[\[}}0, 1, 1]]> : tensor<1x3xi8>
// KEPT: tosa.gather
// FOLDED-NOT: tosa.gather
func.func @palette() -> tensor<1x3x1xf32> {
  %palette = "tosa.const"() <{values = dense<[[[0.5], [4.0]]]> : tensor<1x2x1xf32>}> : () -> tensor<1x2x1xf32>
  %w = "tosa.const"() <{values = dense<[[0, 1, 1]]> : tensor<1x3xi8>}> : () -> tensor<1x3xi8>
  %0 = tosa.cast %w : (tensor<1x3xi8>) -> tensor<1x3xi32>
  %1 = tosa.gather %palette, %0 : (tensor<1x2x1xf32>, tensor<1x3xi32>) -> tensor<1x3x1xf32>
  return %1 : tensor<1x3x1xf32>
}

// CHECK-LABEL: @in_a_branch
// KEPT: tosa.cond_if
// FOLDED-NOT: tosa.cond_if
func.func @in_a_branch() -> tensor<2xf32> {
  %w = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %p = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %r = "tosa.cond_if"(%p, %w) ({
  ^bb0(%a: tensor<2xi8>):
    %0 = tosa.cast %a : (tensor<2xi8>) -> tensor<2xf32>
    tosa.yield %0 : tensor<2xf32>
  }, {
  ^bb0(%a: tensor<2xi8>):
    %0 = tosa.cast %a : (tensor<2xi8>) -> tensor<2xf32>
    tosa.yield %0 : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xi8>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
