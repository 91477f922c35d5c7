// What only newer releases have a word for, in the words of LLVM 17.
// RUN: tosa-opt --output-version=17 --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @unsigned_flags
// CHECK: "tosa.bitwise_xor"(%arg0,
// CHECK-NEXT: "tosa.rescale"{{.*}}input_zp = 72 : i32{{.*}}output_zp = 3 : i32
// CHECK-NEXT: "tosa.rescale"{{.*}}input_zp = 3 : i32{{.*}}output_zp = -125 : i32
// CHECK: "tosa.bitwise_xor"
func.func @unsigned_flags(%x: tensor<64xi8>) -> tensor<64xi8> {
  %m = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %s = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %i = tosa.const values(dense<200> : tensor<1xi8>) : () -> tensor<1xi8>
  %o = tosa.const values(dense<3> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %i, %o scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false) : (tensor<64xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<64xi8>
  %1 = tosa.rescale %0, %m, %s, %o, %o scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(true) : (tensor<64xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<64xi8>
  return %1 : tensor<64xi8>
}

// CHECK-LABEL: @unsigned_cast
// CHECK: dense<255> : tensor<1xi32>
// CHECK-NEXT: "tosa.bitwise_and"
// CHECK-NEXT: "tosa.cast"{{.*}} -> tensor<64xf32>
func.func @unsigned_cast(%x: tensor<64xi8>) -> tensor<64xf32> {
  %0 = tosa.cast %x input_unsigned(true) : (tensor<64xi8>) -> tensor<64xf32>
  return %0 : tensor<64xf32>
}

// CHECK-LABEL: @argmin
// CHECK-NEXT: "tosa.negate"
// CHECK-NEXT: "tosa.argmax"
// CHECK-NEXT: "tosa.bitwise_not"
// CHECK-NEXT: "tosa.argmax"
func.func @argmin(%f: tensor<4x9xf32>, %i: tensor<4x9xi8>) -> (tensor<4xi32>, tensor<4xi32>) {
  %0 = tosa.argmin %f axis(1) : (tensor<4x9xf32>) -> tensor<4xi32>
  %1 = tosa.argmin %i axis(1) nan_mode<IGNORE> : (tensor<4x9xi8>) -> tensor<4xi32>
  return %0, %1 : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @matmul_t
// CHECK: "tosa.transpose"(%arg1,
// CHECK-NEXT: "tosa.tile"{{.*}} -> tensor<2x4x5xf32>
// CHECK-NEXT: "tosa.matmul"
func.func @matmul_t(%a: tensor<2x3x4xf32>, %b: tensor<1x5x4xf32>) -> tensor<2x3x5xf32> {
  %z = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.matmul_t %a, %b, %z, %z : (tensor<2x3x4xf32>, tensor<1x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: @adaptive
// CHECK-NEXT: "tosa.max_pool2d"(%arg0) <{kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}>
func.func @adaptive(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32> {
  %two = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %pad = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.max_pool2d_adaptive %x, %two, %two, %pad : (tensor<1x4x4x1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @computed_shape
// CHECK-NEXT: "tosa.reshape"(%arg0) <{new_shape = array<i64: 6>}>
func.func @computed_shape(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = tosa.dim %x axis(0) : (tensor<2x3xf32>) -> !tosa.shape<1>
  %1 = tosa.dim %x axis(1) : (tensor<2x3xf32>) -> !tosa.shape<1>
  %2 = tosa.mul_shape %0, %1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %3 = tosa.reshape %x, %2 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %3 : tensor<6xf32>
}
