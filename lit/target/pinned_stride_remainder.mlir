// TARGET: tosa-1.0 mend --tosa-set-input-shapes=shapes=1x8x8x1
// RUN: tosa-opt --tosa-set-input-shapes=shapes=1x8x8x1 --target=tosa-1.0 --emit-text %s | FileCheck %s

// At an even size the last padding is never read, and can go.
// CHECK: tosa.conv2d {{.*}}pad([1, 0, 1, 0]){{.*}} -> tensor<1x4x4x1xf32>
func.func @main(%x: tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<1.0> : tensor<1x3x3x1xf32>}> : () -> tensor<1x3x3x1xf32>
  %2 = tosa.conv2d %x, %1, %0, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} : (tensor<1x?x?x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return %2 : tensor<1x?x?x1xf32>
}
