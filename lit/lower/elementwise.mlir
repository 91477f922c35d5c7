// An elementwise op becomes one linalg.generic, whose maps do the static broadcasting.
// RUN: tosa-opt --tosa-to-linalg --mlir-print-local-scope %s | FileCheck %s

// CHECK-LABEL: @static_broadcast
// CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, 0)>, affine_map<(d0, d1) -> (0, d1)>, affine_map<(d0, d1) -> (d0, d1)>]
// CHECK-NEXT: ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT: arith.addf %in, %in_0 : f32
func.func @static_broadcast(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.add %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// A dynamic size may turn out to be 1, and that operand is then stretched.
// CHECK-LABEL: @dynamic_broadcast
// CHECK: %[[IS_ONE:.*]] = arith.cmpi eq, %dim, %c1
// CHECK-NEXT: %[[STRETCHED:.*]] = scf.if %[[IS_ONE]]
// CHECK: tensor.empty() : tensor<3xi32>
// CHECK: scf.yield %arg0
// CHECK: linalg.generic {{.*}} ins(%[[STRETCHED]], %arg1 : tensor<?xi32>, tensor<3xi32>)
func.func @dynamic_broadcast(%a: tensor<?xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.sub %a, %b : (tensor<?xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @only_dynamic_operand
// CHECK: tensor.empty(%dim) : tensor<?xf32>
// CHECK-NEXT: ins(%arg0, %arg1 : tensor<?xf32>, tensor<1xf32>)
func.func @only_dynamic_operand(%a: tensor<?xf32>, %b: tensor<1xf32>) -> tensor<?xf32> {
  %0 = tosa.pow %a, %b : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @unsigned
// CHECK: builtin.unrealized_conversion_cast %arg0 : tensor<4xui8> to tensor<4xi8>
// CHECK: arith.maxui
// CHECK: builtin.unrealized_conversion_cast {{.*}} : tensor<4xi8> to tensor<4xui8>
func.func @unsigned(%a: tensor<4xui8>, %b: tensor<4xui8>) -> tensor<4xui8> {
  %0 = tosa.maximum %a, %b : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

// 2^31 - 1 is no f32, so the upper limit is applied after the conversion.
// CHECK-LABEL: @saturating_cast
// CHECK: math.roundeven
// CHECK: arith.fptosi
// CHECK: arith.cmpf uge
// CHECK: arith.select {{.*}}, %c2147483647_i32
func.func @saturating_cast(%a: tensor<4xf32>) -> tensor<4xi32> {
  %0 = tosa.cast %a : (tensor<4xf32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// The two zero points become one constant, of a type that holds the difference.
// CHECK-LABEL: @zero_points
// CHECK: arith.subi %c10_i16
// CHECK: arith.maxsi %c-128_i16
// CHECK: arith.minsi %c127_i16
func.func @zero_points(%a: tensor<4xi8>) -> tensor<4xi8> {
  %i = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %o = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %a, %i, %o : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}
