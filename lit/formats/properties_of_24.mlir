// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --emit-bytecode %s -o %t
// RUN: tosa-opt %t | FileCheck %s
// RUN: not tosa-opt --output-version=22 %s 2>&1 | FileCheck %s --check-prefix=OLDER

// What LLVM 24 has added to the ops around TOSA is kept, and no older release is given it.

// CHECK: arith.addf %arg0, %arg0 to_nearest_even fastmath<nnan> : f32
// CHECK: math.fma %arg0, %arg0, %arg0 upward : f32
// CHECK: arith.extui %arg1 nneg : i8 to i32
// CHECK: "memref.load"(%arg2, %arg3) <{invariant = true}>
// OLDER: cannot express its roundingmode
func.func @f(%a: f32, %i: i8, %m: memref<4xf32>, %x: index) {
  %0 = arith.addf %a, %a to_nearest_even fastmath<nnan> : f32
  %1 = math.fma %a, %a, %a upward : f32
  %2 = arith.extui %i nneg : i8 to i32
  %3 = "memref.load"(%m, %x) <{invariant = true}> : (memref<4xf32>, index) -> f32
  return
}
