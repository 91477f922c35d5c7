// Ops of other dialects pass through in generic form, with properties, regions and successors.
// RUN: tosa-opt --split-input-file %s | FileCheck %s
// RUN: tosa-opt --split-input-file --mlir-print-op-generic %s | tosa-opt --split-input-file | FileCheck %s

// CHECK: func.func @regions(%arg0: i32) {
// CHECK-NEXT: %0 = "other.op"(%arg0) <{mode = 1 : i8}> ({
// CHECK-NEXT: ^bb0(%arg1: i32):
// CHECK-NEXT: "other.end"(%arg0, %arg1) : (i32, i32) -> ()
// CHECK-NEXT: }, {
// CHECK-NEXT: }) {extra} : (i32) -> i32
// CHECK-NEXT: return
// CHECK-NEXT: }
func.func @regions(%x: i32) {
  %0 = "other.op"(%x) <{mode = 1 : i8}> ({
  ^entry(%y: i32):
    "other.end"(%x, %y) : (i32, i32) -> ()
  }, {
  }) {extra} : (i32) -> i32
  return
}

// -----

// CHECK: func.func @blocks(%arg0: i1, %arg1: i32) -> i32 {
// CHECK-NEXT: "other.branch"(%arg0)[^bb2, ^bb2] : (i1) -> ()
// CHECK-NEXT: ^bb1(%0: i32):  // pred: ^bb2
// CHECK-NEXT: return %1 : i32
// CHECK-NEXT: ^bb2:  // 2 preds: ^bb0, ^bb0
// CHECK-NEXT: %1 = "other.copy"(%arg1) : (i32) -> i32
// CHECK-NEXT: "other.jump"(%1)[^bb1] : (i32) -> ()
// CHECK-NEXT: }
func.func @blocks(%c: i1, %x: i32) -> i32 {
  "other.branch"(%c)[^define, ^define] : (i1) -> ()
^use(%y: i32):
  return %later : i32
^define:
  %later = "other.copy"(%x) : (i32) -> i32
  "other.jump"(%later)[^use] : (i32) -> ()
}
