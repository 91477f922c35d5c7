// A sum or a product of a splat ends as soon as it has settled.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @odd_signs
// CHECK-NEXT: dense<-1.000000e+00>
func.func @odd_signs() -> tensor<1xf32> {
  %0 = "tosa.const"() <{values = dense<-1.0> : tensor<100000000001xf32>}> : () -> tensor<100000000001xf32>
  %1 = tosa.reduce_product %0 {axis = 0 : i32} : (tensor<100000000001xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: @even_signs
// CHECK-NEXT: dense<1.000000e+00>
func.func @even_signs() -> tensor<1xf32> {
  %0 = "tosa.const"() <{values = dense<-1.0> : tensor<100000000000xf32>}> : () -> tensor<100000000000xf32>
  %1 = tosa.reduce_product %0 {axis = 0 : i32} : (tensor<100000000000xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: @overflow
// CHECK-NEXT: dense<0xFFF0000000000000>
func.func @overflow() -> tensor<1xf64> {
  %0 = "tosa.const"() <{values = dense<-2.0> : tensor<100000000001xf64>}> : () -> tensor<100000000001xf64>
  %1 = tosa.reduce_product %0 {axis = 0 : i32} : (tensor<100000000001xf64>) -> tensor<1xf64>
  return %1 : tensor<1xf64>
}

// CHECK-LABEL: @unsettled
// CHECK-NEXT: dense<3.200000e+01>
func.func @unsettled() -> tensor<1xf32> {
  %0 = "tosa.const"() <{values = dense<2.0> : tensor<5xf32>}> : () -> tensor<5xf32>
  %1 = tosa.reduce_product %0 {axis = 0 : i32} : (tensor<5xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: @wrapping
// CHECK-NEXT: dense<-792764413>
func.func @wrapping() -> tensor<1xi32> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<100000000001xi32>}> : () -> tensor<100000000001xi32>
  %1 = tosa.reduce_product %0 {axis = 0 : i32} : (tensor<100000000001xi32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

// CHECK-LABEL: @stalled
// CHECK-NEXT: dense<2.048000e+03>
func.func @stalled() -> tensor<1xf16> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<100000000001xf16>}> : () -> tensor<100000000001xf16>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<100000000001xf16>) -> tensor<1xf16>
  return %1 : tensor<1xf16>
}
