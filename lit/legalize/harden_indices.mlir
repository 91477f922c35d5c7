// A second run adds nothing.
// RUN: tosa-opt --input-version=24 --split-input-file --verify-diagnostics --tosa-gather-scatter-hardening --tosa-gather-scatter-hardening %s | FileCheck %s --implicit-check-not=tosa.minimum

// CHECK-LABEL: @gather
// CHECK:      [[ZERO:%.*]] = tosa.const values(dense<0> : tensor<1x1xi32>)
// CHECK-NEXT: [[RAISED:%.*]] = tosa.maximum %arg1, [[ZERO]]
// CHECK-NEXT: [[LAST:%.*]] = tosa.const values(dense<3> : tensor<1x1xi32>)
// CHECK-NEXT: [[HELD:%.*]] = tosa.minimum [[RAISED]], [[LAST]]
// CHECK-NEXT: tosa.gather %arg0, [[HELD]]
func.func @gather(%t: tensor<1x4x1xf32>, %i: tensor<1x3xi32>) -> tensor<1x3x1xf32> {
  %0 = tosa.gather %t, %i : (tensor<1x4x1xf32>, tensor<1x3xi32>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: @scatter
// CHECK:      dense<6> : tensor<1x1xi64>
// CHECK-NEXT: [[HELD:%.*]] = tosa.minimum
// CHECK-NEXT: tosa.scatter %arg0, [[HELD]], %arg2
func.func @scatter(%t: tensor<1x7x1xf32>, %i: tensor<1x3xi64>, %v: tensor<1x3x1xf32>) -> tensor<1x7x1xf32> {
  %0 = tosa.scatter %t, %i, %v : (tensor<1x7x1xf32>, tensor<1x3xi64>, tensor<1x3x1xf32>) -> tensor<1x7x1xf32>
  return %0 : tensor<1x7x1xf32>
}

// Each index picks two of five rows, so the last valid one is 3.
// CHECK-LABEL: @rows
// CHECK:      dense<3> : tensor<1x1xi32>
// CHECK-NEXT: tosa.minimum
func.func @rows(%t: tensor<1x5x2xf32>, %i: tensor<1x2xi32>) -> tensor<1x4x2xf32> {
  %n = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.row_gather %t, %i, %n : (tensor<1x5x2xf32>, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x4x2xf32>
  return %0 : tensor<1x4x2xf32>
}

// -----

func.func @dynamic(%t: tensor<1x?x1xf32>, %i: tensor<1x3xi32>) -> tensor<1x3x1xf32> {
  // expected-error@+1 {{needs a static number of rows}}
  %0 = tosa.gather %t, %i : (tensor<1x?x1xf32>, tensor<1x3xi32>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}
