// RUN: tosa-opt --split-input-file --target=ethos-u55 --emit-text --check-equivalence %s | FileCheck %s

// Each pixel is repeated, as PyTorch says it.
// CHECK-LABEL: @main
// CHECK: dense<[4, 2, 4, 2]>
// CHECK: tosa.resize {{.*}} -> tensor<1x12x6x2xi8>
func.func @main(%x: tensor<2x3x3x2xi8>) -> tensor<2x6x6x2xi8> {
  %scale = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<-2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<2x3x3x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x6x6x2xi8>
  return %0 : tensor<2x6x6x2xi8>
}

// -----

// CHECK-LABEL: @main
// CHECK-NOT: tosa.resize
// CHECK-COUNT-2: tosa.concat
// CHECK-NOT: tosa.resize
func.func @main(%x: tensor<1x2x2x2xi8>) -> tensor<1x6x6x2xi8> {
  %scale = tosa.const_shape {values = dense<[6, 2, 6, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<-2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x6x2xi8>
  return %0 : tensor<1x6x6x2xi8>
}

// -----

// CHECK-LABEL: @main
// CHECK-NOT: tosa.resize
// CHECK-COUNT-4: tosa.mul
// CHECK-NOT: tosa.resize
func.func @main(%x: tensor<1x3x3x2xi8>) -> tensor<1x4x4x2xi32> {
  %scale = tosa.const_shape {values = dense<[3, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x3x3x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x2xi32>
  return %0 : tensor<1x4x4x2xi32>
}

// -----

// CHECK-LABEL: @main
// CHECK: tosa.max_pool2d {{.*}} stride([2, 3]) {{.*}} -> tensor<1x3x3x2xi8>
// CHECK: tosa.slice
func.func @main(%x: tensor<1x6x8x2xi8>) -> tensor<1x2x2x2xi8> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 4, 6>, pad = array<i64: 1, 0, 1, 0>} : (tensor<1x6x8x2xi8>) -> tensor<1x2x2x2xi8>
  return %0 : tensor<1x2x2x2xi8>
}

// -----

// Without padding, Vela takes the stride.
// CHECK-LABEL: @main
// CHECK: tosa.max_pool2d {{.*}} stride([4, 4])
func.func @main(%x: tensor<1x7x7x2xi8>) -> tensor<1x2x2x2xi8> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 4, 4>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x7x7x2xi8>) -> tensor<1x2x2x2xi8>
  return %0 : tensor<1x2x2x2xi8>
}

// -----

// CHECK-LABEL: @main
// CHECK: tosa.conv2d {{.*}} : (tensor<3x2x2x4xi8>, tensor<1x1x1x4xi8>
func.func @main(%x: tensor<1x3x2x2x2xi8>) -> tensor<1x3x2x2x1xi32> {
  %w = "tosa.const"() <{values = dense<[[[[[1, -2]]], [[[3, 5]]]]]> : tensor<1x2x1x1x2xi8>}> : () -> tensor<1x2x1x1x2xi8>
  %b = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv3d %x, %w, %b, %z, %z {acc_type = i32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 1, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x3x2x2x2xi8>, tensor<1x2x1x1x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x2x2x1xi32>
  return %0 : tensor<1x3x2x2x1xi32>
}
