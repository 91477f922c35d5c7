// Where subnormal results do not matter, only a numerator other than 1 and -1 needs scaling.
// A second run changes nothing.
// RUN: tosa-opt --tosa-scale-reciprocal --tosa-scale-reciprocal %s | FileCheck %s

// CHECK-LABEL: @variable
// CHECK: %[[S:.*]] = tosa.select
// CHECK: %[[B:.*]] = tosa.mul %arg0, %[[S]]
// CHECK-NEXT: %[[R:.*]] = tosa.reciprocal %[[B]]
// CHECK: %[[P:.*]] = tosa.mul %{{.*}}, %[[R]]
// CHECK: tosa.mul %[[S]], %[[P]]
// CHECK-NEXT: return
func.func @variable(%b: tensor<2xf32>, %a: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @one
// CHECK-NEXT: tosa.reciprocal %arg0
// CHECK-NEXT: return
func.func @one(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @minus_one
// CHECK: tosa.reciprocal %arg0
// CHECK-NOT: tosa.mul
// CHECK: tosa.negate
func.func @minus_one(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<-1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @units
// CHECK: tosa.reciprocal %arg0
// CHECK-NEXT: tosa.mul
// CHECK-NEXT: return
func.func @units(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<[1.0, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @mixed
// CHECK: %[[S:.*]] = tosa.select
// CHECK: %[[B:.*]] = tosa.mul %arg0, %[[S]]
// CHECK-NEXT: %[[R:.*]] = tosa.reciprocal %[[B]]
// CHECK: %[[P:.*]] = tosa.mul %{{.*}}, %[[R]]
// CHECK: tosa.mul %[[S]], %[[P]]
// CHECK-NEXT: return
func.func @mixed(%b: tensor<2xf32>) -> tensor<2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.reciprocal %b : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.mul %a, %0, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @dynamic_broadcast
// CHECK: tosa.select {{.*}} -> tensor<?x1xf32>
// CHECK: tosa.mul %arg0{{.*}} -> tensor<?x4xf32>
func.func @dynamic_broadcast(%a: tensor<1x4xf32>, %b: tensor<?x1xf32>) -> tensor<?x4xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.reciprocal %b : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %1 = tosa.mul %0, %a, %shift : (tensor<?x1xf32>, tensor<1x4xf32>, tensor<1xi8>) -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}
