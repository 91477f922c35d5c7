// RUN: tosa-opt --split-input-file --tosa-narrow-f32-to-f16="aggressive-rewrite convert-function-boundaries" %s | FileCheck %s
// RUN: tosa-opt --split-input-file --verify-diagnostics --tosa-narrow-f32-to-f16 %s | FileCheck %s --check-prefix=SAFE

// CHECK: @constants(%arg0: tensor<2xf16>) -> tensor<2xf16>
// CHECK: dense<[9.997550e-02, 6.550400e+04]> : tensor<2xf16>
func.func @constants(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@+1 {{f16 cannot hold}}
  %0 = "tosa.const"() <{values = dense<[0.1, 3.40282347E+38]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.minimum %x, %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK: tosa.avg_pool2d {{.*}}acc_type = f32{{.*}} -> tensor<1x1x1x1xf16>
// SAFE:  tosa.avg_pool2d {{.*}}acc_type = f32{{.*}} -> tensor<1x1x1x1xf16>
func.func @sums_in_f32(%x: tensor<1x2x2x1xf16>) -> tensor<1x1x1x1xf16> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.cast %x : (tensor<1x2x2x1xf16>) -> tensor<1x2x2x1xf32>
  %1 = tosa.avg_pool2d %0, %z, %z {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  %2 = tosa.cast %1 : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf16>
  return %2 : tensor<1x1x1x1xf16>
}

// -----

func.func @overflow(%x: tensor<2xf16>) -> tensor<2xf16> {
  %0 = tosa.cast %x : (tensor<2xf16>) -> tensor<2xf32>
  // expected-error@+1 {{its result may overflow f16}}
  %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.tanh %1 : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.cast %2 : (tensor<2xf32>) -> tensor<2xf16>
  return %3 : tensor<2xf16>
}

// -----

// A `bf16` has few digits, but the range of `f32`.
func.func @wide_range(%x: tensor<2xbf16>) -> tensor<2xbf16> {
  // expected-error@+1 {{its result may need all the bits of f32}}
  %0 = tosa.cast %x : (tensor<2xbf16>) -> tensor<2xf32>
  %1 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.cast %1 : (tensor<2xf32>) -> tensor<2xbf16>
  return %2 : tensor<2xbf16>
}
