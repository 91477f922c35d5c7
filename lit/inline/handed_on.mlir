// Calls that only hand on another call's results, down to one that stays and to a constant.
// RUN: tosa-opt --inline=default-pipeline= %s | FileCheck %s

func.func private @outside() -> (tensor<f32>, tensor<f32>)

func.func private @swapped() -> (tensor<f32>, tensor<f32>) {
  %0:2 = call @outside() : () -> (tensor<f32>, tensor<f32>)
  return %0#1, %0#0 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: @public
// CHECK-NEXT: %0:2 = call @outside
// CHECK-NEXT: %1 = tosa.sub %0#1, %0#0
func.func @public() -> tensor<f32> {
  %0:2 = call @swapped() : () -> (tensor<f32>, tensor<f32>)
  %1 = tosa.sub %0#0, %0#1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: @copies_it
// CHECK-NEXT: %0:2 = call @outside
// CHECK-NEXT: %1 = tosa.sub %0#1, %0#0
// CHECK-NEXT: return %1
func.func @copies_it() -> tensor<f32> {
  %0 = call @public() : () -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @wrong_shift() -> tensor<1xi8> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

func.func private @hands_it_on() -> tensor<1xi8> {
  %0 = call @wrong_shift() : () -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

// A float product would reject this shift as a constant.
// CHECK-LABEL: @parameter
// CHECK-NEXT: %0 = call @wrong_shift
// CHECK-NEXT: tosa.mul %arg0, %arg0, %0
func.func @parameter(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @hands_it_on() : () -> tensor<1xi8>
  %1 = tosa.mul %x, %x, %0 : (tensor<f32>, tensor<f32>, tensor<1xi8>) -> tensor<f32>
  return %1 : tensor<f32>
}
