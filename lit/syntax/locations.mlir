// Every kind of location is kept, also through an alias that is defined later.
// RUN: tosa-opt --mlir-print-debuginfo %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic --mlir-print-debuginfo %s | tosa-opt --mlir-print-debuginfo | FileCheck %s

// CHECK: #loc1 = loc("x")
// CHECK-NEXT: module {
// CHECK-NEXT: func.func @main(%arg0: tensor<2xf32> loc("x")) -> tensor<2xf32> {
// CHECK-NEXT: %0 = tosa.abs %arg0 : (tensor<2xf32>) -> tensor<2xf32> loc(#loc2)
// CHECK-NEXT: %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32> loc(#loc3)
// CHECK-NEXT: %2 = tosa.log %1 : (tensor<2xf32>) -> tensor<2xf32> loc(#loc10)
// CHECK-NEXT: %3 = tosa.sin %2 : (tensor<2xf32>) -> tensor<2xf32> loc(#loc9)
// CHECK-NEXT: return %3 : tensor<2xf32> loc(#loc7)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc(unknown)
// CHECK-NEXT: #loc2 = loc("model.py":3:7)
// CHECK-NEXT: #loc3 = loc("layer")
// CHECK-NEXT: #loc4 = loc("outer.py":1:1)
// CHECK-NEXT: #loc5 = loc("a")
// CHECK-NEXT: #loc6 = loc("b")
// CHECK-NEXT: #loc7 = loc("model.py":4:1 to 5:2)
// CHECK-NEXT: #loc8 = loc("inner"(#loc2))
// CHECK-NEXT: #loc9 = loc(fused<"why">[#loc5, #loc6])
// CHECK-NEXT: #loc10 = loc(callsite(#loc8 at #loc4))
#early = loc("model.py":3:7)
module {
  func.func @main(%x: tensor<2xf32> loc("x")) -> tensor<2xf32> {
    %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc(#early)
    %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32> loc(#late)
    %2 = tosa.log %1 : (tensor<2xf32>) -> tensor<2xf32> loc(callsite("inner"(#early) at "outer.py":1:1))
    %3 = tosa.sin %2 : (tensor<2xf32>) -> tensor<2xf32> loc(fused<"why">["a", "b"])
    return %3 : tensor<2xf32> loc("model.py":4:1 to 5:2)
  } loc(unknown)
} loc(unknown)
#late = loc("layer")
