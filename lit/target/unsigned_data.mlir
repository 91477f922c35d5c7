// TARGET: ethos-u mend
// RUN: tosa-opt --target=ethos-u85 --emit-text %s | FileCheck %s --implicit-check-not=ui8

// Each op computes on its data and its zero points less 128.
// CHECK: tosa.avg_pool2d
// CHECK: tosa.max_pool2d {{.*}} -> tensor<1x1x1x2xi8>
// CHECK: tosa.matmul
// CHECK: tosa.resize
// CHECK: tosa.add
func.func @main(%x: tensor<1x2x2x2xui8>, %m: tensor<1x3x3xui8>) -> (tensor<1x1x1x2xui8>, tensor<1x1x1x2xui8>, tensor<1x3x3xi32>, tensor<1x3x3x2xi32>) {
  %high = "tosa.const"() <{values = dense<200> : tensor<1xui8>}> : () -> tensor<1xui8>
  %low = "tosa.const"() <{values = dense<150> : tensor<1xui8>}> : () -> tensor<1xui8>
  %mean = tosa.avg_pool2d %x, %high, %low {acc_type = i32, kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x2x2x2xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x1x1x2xui8>
  %max = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x2x2x2xui8>) -> tensor<1x1x1x2xui8>
  %product = tosa.matmul %m, %m, %high, %low : (tensor<1x3x3xui8>, tensor<1x3x3xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x3x3xi32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %large = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (tensor<1x2x2x2xui8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x2xi32>
  return %mean, %max, %product, %large : tensor<1x1x1x2xui8>, tensor<1x1x1x2xui8>, tensor<1x3x3xi32>, tensor<1x3x3x2xi32>
}
