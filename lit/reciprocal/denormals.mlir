// Where subnormal results matter, only numerators of 1 and -1 are scaled.
// RUN: tosa-opt --tosa-scale-reciprocal=denormals=true %s | FileCheck %s

// CHECK-LABEL: @variable
// CHECK: tosa.reciprocal %arg0
// CHECK-NEXT: tosa.mul
// CHECK-NEXT: return
func.func @variable(%b: tensor<2xf32>, %a: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @one
// CHECK: %[[S:.*]] = tosa.select
// CHECK: %[[B:.*]] = tosa.mul %arg0, %[[S]]
// CHECK-NEXT: %[[R:.*]] = tosa.reciprocal %[[B]]
// CHECK: tosa.mul %[[S]], %[[R]]
// CHECK-NEXT: return
func.func @one(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @minus_one
// CHECK: %[[S:.*]] = tosa.select
// CHECK: %[[B:.*]] = tosa.mul %arg0, %[[S]]
// CHECK-NEXT: %[[R:.*]] = tosa.reciprocal %[[B]]
// CHECK: dense<-2.32830644E-10>
// CHECK: %[[N:.*]] = tosa.select
// CHECK: tosa.mul %[[N]], %[[R]]
// CHECK-NEXT: return
func.func @minus_one(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<-1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @units
// CHECK: %[[S:.*]] = tosa.select
// CHECK: %[[B:.*]] = tosa.mul %arg0, %[[S]]
// CHECK-NEXT: %[[R:.*]] = tosa.reciprocal %[[B]]
// CHECK: %[[P:.*]] = tosa.mul %{{.*}}, %[[R]]
// CHECK: tosa.mul %[[S]], %[[P]]
// CHECK-NEXT: return
func.func @units(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<[1.0, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @mixed
// CHECK: tosa.reciprocal %arg0
// CHECK-NEXT: tosa.mul
// CHECK-NEXT: return
func.func @mixed(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @only_f32
// CHECK-NEXT: tosa.reciprocal
// CHECK-NEXT: return
func.func @only_f32(%b: tensor<2xf16>) -> tensor<2xf16> {
  %0 = tosa.reciprocal %b : (tensor<2xf16>) -> tensor<2xf16>
  return %0 : tensor<2xf16>
}
