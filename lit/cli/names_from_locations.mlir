// RUN: tosa-opt --mlir-use-nameloc-as-prefix %s | FileCheck %s

// CHECK:      @main(%in_put: tensor<2xf32>, %arg0: tensor<2xf32>)
// CHECK-NEXT: %x2Fy = tosa.abs %in_put
// CHECK-NEXT: %x2Fy_0 = tosa.abs %arg0
// CHECK-NEXT: %_1a = tosa.add %x2Fy, %x2Fy_0
// CHECK-NEXT: %q = tosa.exp
// CHECK-NEXT: %arg0_1 = tosa.exp
// CHECK-NEXT: %0 = tosa.exp
// CHECK-NEXT: %two:2 = "a.b"
func.func @main(%a: tensor<2xf32> loc("in put"), %b: tensor<2xf32>) {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32> loc("x/y")
  %1 = tosa.abs %b : (tensor<2xf32>) -> tensor<2xf32> loc("x/y"("f.py":1:2))
  %2 = tosa.add %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("1a")
  %3 = tosa.exp %2 : (tensor<2xf32>) -> tensor<2xf32> loc(fused["q", "r"])
  %4 = tosa.exp %3 : (tensor<2xf32>) -> tensor<2xf32> loc("arg0")
  %5 = tosa.exp %4 : (tensor<2xf32>) -> tensor<2xf32>
  %6:2 = "a.b"() : () -> (i32, i32) loc("two")
  return
}
