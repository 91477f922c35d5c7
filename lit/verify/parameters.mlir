// Windows, zero points and bounds are within their ranges.
// RUN: not tosa-opt --split-input-file --input-version=22 %s 2>&1 | FileCheck %s

func.func @f(%a: tensor<1x4x1x1xf32>) {
  // CHECK: error: {{.*}}`stride` must have no number below 1
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 1>, stride = array<i64: 0, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x1x1xf32>) -> tensor<1x2x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x1x1xf32>) {
  // CHECK: error: {{.*}}smaller than the kernel
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 1>, stride = array<i64: 2, 1>, pad = array<i64: 2, 0, 0, 0>} : (tensor<1x4x1x1xf32>) -> tensor<1x3x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x5x1x1xf32>) {
  // CHECK: error: {{.*}}a multiple of 2, found 3
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 1>, stride = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x5x1x1xf32>) -> tensor<1x2x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x8x1x1xf32>, %w: tensor<4x3x1x1xf32>, %b: tensor<4xf32>, %z: tensor<1xf32>) {
  // CHECK: error: {{.*}}dimension 1 of the result must be 4
  %0 = tosa.conv2d %a, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x1x1xf32>, tensor<4x3x1x1xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x1x4xf32>
  return
}

// -----

func.func @f(%a: tensor<1x8x1x1xf32>, %w: tensor<4x3x1x1xf32>, %b: tensor<4xf32>, %z: tensor<1xf32>) {
  // CHECK: error: {{.*}}`acc_type` must be f32
  %0 = tosa.conv2d %a, %w, %b, %z, %z {acc_type = f16, dilation = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x1x1xf32>, tensor<4x3x1x1xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x1x4xf32>
  return
}

// -----

func.func @f(%a: tensor<1x8x1x1xf32>, %w: tensor<4x3x1x1xf32>, %b: tensor<3xf32>, %z: tensor<1xf32>) {
  // CHECK: error: {{.*}}not shared must be 4
  %0 = tosa.conv2d %a, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x1x1xf32>, tensor<4x3x1x1xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x1x4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xi16>) {
  %z = "tosa.const"() {values = dense<3> : tensor<1xi16>} : () -> tensor<1xi16>
  // CHECK: error: {{.*}}`input_zp` must be 0 for i16
  %0 = tosa.negate %a, %z, %z : (tensor<2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%a: tensor<2xi32>, %m: tensor<2xi32>, %s: tensor<1xi8>, %i: tensor<1xi32>, %o: tensor<1xi8>) {
  // CHECK: error: {{.*}}`multiplier` must be 1
  %0 = tosa.rescale %a, %m, %s, %i, %o {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // CHECK: error: {{.*}}no greater than `max_val`
  %0 = tosa.clamp %a {min_val = 2 : i8, max_val = 1 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return
}
