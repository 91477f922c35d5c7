// What narrows without `aggressive-rewrite`, with and without the function boundaries.
// RUN: tosa-opt --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32 %s | FileCheck %s
// RUN: tosa-opt --tosa-narrow-i64-to-i32=convert-function-boundaries %s | FileCheck %s --check-prefix=BOUNDARY

// CHECK-LABEL: @gather(%arg0: tensor<1x2xi64>) -> tensor<1x2x1xi64>
// CHECK-NEXT: %0 = tosa.cast %arg0 : (tensor<1x2xi64>) -> tensor<1x2xi32>
// CHECK-NEXT: dense_resource<table> : tensor<1x3x1xi32>
// CHECK-NEXT: tosa.gather %1, %0 : (tensor<1x3x1xi32>, tensor<1x2xi32>) -> tensor<1x2x1xi32>
// CHECK-NEXT: tosa.cast %2 : (tensor<1x2x1xi32>) -> tensor<1x2x1xi64>
// BOUNDARY-LABEL: @gather(%arg0: tensor<1x2xi32>) -> tensor<1x2x1xi32>
// BOUNDARY-NOT: tosa.cast
// BOUNDARY: call @gather(%arg0) : (tensor<1x2xi32>) -> tensor<1x2x1xi32>
// BOUNDARY-NEXT: tosa.cast %0 : (tensor<1x2x1xi32>) -> tensor<1x2x1xi64>
// BOUNDARY-NEXT: "other.use"(%1)
func.func @gather(%i: tensor<1x2xi64>) -> tensor<1x2x1xi64> {
  %0 = "tosa.const"() <{values = dense_resource<table> : tensor<1x3x1xi64>}> : () -> tensor<1x3x1xi64>
  %1 = tosa.gather %0, %i : (tensor<1x3x1xi64>, tensor<1x2xi64>) -> tensor<1x2x1xi64>
  return %1 : tensor<1x2x1xi64>
}

func.func @caller(%i: tensor<1x2xi64>) {
  %0 = call @gather(%i) : (tensor<1x2xi64>) -> tensor<1x2x1xi64>
  "other.use"(%0) : (tensor<1x2x1xi64>) -> ()
  return
}

// A blob that something else still views keeps its bytes.
// CHECK-LABEL: @shared_blob
// CHECK-NEXT: dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT: dense_resource<shared> : tensor<16xi8>
func.func @shared_blob() {
  %0 = "tosa.const"() <{values = dense_resource<shared> : tensor<2xi64>}> : () -> tensor<2xi64>
  %1 = "tosa.const"() <{values = dense_resource<shared> : tensor<16xi8>}> : () -> tensor<16xi8>
  return
}

// CHECK-LABEL: @loop
// CHECK: tosa.while_loop {{.*}} : (tensor<2xi32>) -> tensor<2xi32>
// CHECK: tosa.clamp {{.*}} {max_val = 9 : i32, min_val = 0 : i32}
func.func @loop(%c: tensor<i1>, %start: tensor<2xi32>) {
  %x = tosa.cast %start : (tensor<2xi32>) -> tensor<2xi64>
  %0 = tosa.while_loop (%a = %x) : (tensor<2xi64>) -> tensor<2xi64> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<2xi64>):
    %1 = tosa.clamp %a {min_val = 0 : i64, max_val = 9 : i64} : (tensor<2xi64>) -> tensor<2xi64>
    tosa.yield %1 : tensor<2xi64>
  }
  return
}

// CHECK-LABEL: @inner_precision
// CHECK-NOT: f64
// CHECK: dense<1.000000e-01> : tensor<1xf32>
// CHECK-NOT: f64
func.func @inner_precision(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  %1 = "tosa.const"() <{values = dense<0.1> : tensor<1xf64>}> : () -> tensor<1xf64>
  %2 = tosa.add %0, %1 : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %3 = tosa.cast %2 : (tensor<2xf64>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// CHECK: table: "0x0400000007000000FFFFFFFF09000000"
// CHECK-NEXT: shared: "0x0800000001000000000000000200000000000000"
{-#
  dialect_resources: {
    builtin: {
      table: "0x080000000700000000000000FFFFFFFFFFFFFFFF0900000000000000",
      shared: "0x0800000001000000000000000200000000000000"
    }
  }
#-}
