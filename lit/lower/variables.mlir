// RUN: tosa-opt --input-version=21 --tosa-to-mlprogram %s | tosa-opt | FileCheck %s

// CHECK: ml_program.global private mutable @"1 st"(dense<7> : tensor<2xi8>) : tensor<2xi8>
// CHECK: ml_program.global private mutable @inner : tensor<f32>
// CHECK: func.func @main
tosa.variable @"1 st" = dense<7> : tensor<2xi8>

// A global takes just its own type, so less exact ones get a cast.
// CHECK: %[[EXACT:.*]] = tensor.cast %arg0 : tensor<?xi8> to tensor<2xi8>
// CHECK: ml_program.global_store @"1 st" = %[[EXACT]] : tensor<2xi8>
// CHECK: %_1_st = ml_program.global_load @"1 st" : tensor<2xi8>
// CHECK: tensor.cast %_1_st : tensor<2xi8> to tensor<?xi8>
// CHECK: %inner = ml_program.global_load @inner : tensor<f32>
func.func @main(%x: tensor<?xi8>) -> (tensor<?xi8>, tensor<f32>) {
  tosa.variable @inner : tensor<f32>
  tosa.variable_write @"1 st", %x : tensor<?xi8>
  %0 = tosa.variable_read @"1 st" : tensor<?xi8>
  %1 = tosa.variable_read @inner : tensor<f32>
  return %0, %1 : tensor<?xi8>, tensor<f32>
}
