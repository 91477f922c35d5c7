// Lowered sums are kept in the type that the folder keeps them in.
// RUN: tosa-opt --tosa-to-linalg-named --tosa-to-linalg %s | FileCheck %s

// CHECK-LABEL: @sum_of_bf16
// CHECK: arith.addf {{.*}} : f32
// CHECK: arith.truncf {{.*}} : f32 to bf16
func.func @sum_of_bf16(%x: tensor<1000xbf16>) -> tensor<1xbf16> {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1000xbf16>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
}

// CHECK-LABEL: @sum_of_f16
// CHECK: arith.addf {{.*}} : f16
func.func @sum_of_f16(%x: tensor<1000xf16>) -> tensor<1xf16> {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1000xf16>) -> tensor<1xf16>
  return %0 : tensor<1xf16>
}

// CHECK-LABEL: @no_acc_type
// CHECK: linalg.batch_matmul {{.*}} -> tensor<1x2x2xf32>
// CHECK: arith.truncf {{.*}} : f32 to bf16
func.func @no_acc_type(%x: tensor<1x2x2xbf16>, %z: tensor<1xbf16>) -> tensor<1x2x2xbf16> {
  %0 = tosa.matmul %x, %x, %z, %z : (tensor<1x2x2xbf16>, tensor<1x2x2xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x2x2xbf16>
  return %0 : tensor<1x2x2xbf16>
}
