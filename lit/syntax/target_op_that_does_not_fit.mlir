// An op that its custom form cannot show passes through in generic form.
// RUN: tosa-opt %s | FileCheck %s

func.func @main(%x: f32, %n: i32, %t: tensor<4xf32>) {
  // CHECK: "arith.addf"(%arg0, %arg1)
  %0 = "arith.addf"(%x, %n) : (f32, i32) -> f32
  // CHECK: "arith.select"()
  %1 = "arith.select"() : () -> f32
  // CHECK: "arith.cmpi"(%arg1, %arg1) <{predicate = 99 : i64}>
  %2 = "arith.cmpi"(%n, %n) <{predicate = 99}> : (i32, i32) -> i1
  // CHECK: "tensor.extract_slice"(%arg2) <{operandSegmentSizes = array<i32: 1, 5, -5, 0>}>
  %3 = "tensor.extract_slice"(%t) <{operandSegmentSizes = array<i32: 1, 5, -5, 0>}> : (tensor<4xf32>) -> tensor<2xf32>
  // CHECK: "scf.for"(%arg1)
  "scf.for"(%n) ({
    "scf.yield"() : () -> ()
  }) : (i32) -> ()
  return
}
