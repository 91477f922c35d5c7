// RUN: tosa-opt --emit-tosa %s -o %t
// RUN: tosa-opt %t | FileCheck %s

// A block that the entry never reaches is a private function, and goes back into its region.
// An output keeps its name, even if a variable has the same one.

// CHECK: func.func @main() -> (tensor<2xf32> {tosa.tensor_name = "v"})
// CHECK: func.func private @init({{.*}} {tosa.fbs_region = "main"}
// CHECK-NEXT: tosa.exp
// CHECK: func.func private @other({{.*}} {tosa.fbs_region = "second"}
// CHECK-NEXT: tosa.log
tosa.variable @v = dense<1.0> : tensor<2xf32> loc("v")
func.func private @other(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tosa.fbs_region = "second"} {
  %0 = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @init(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tosa.fbs_region = "main"} {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @main() -> (tensor<2xf32> {tosa.tensor_name = "v"}) {
  %0 = tosa.variable_read @v : tensor<2xf32>
  return %0 : tensor<2xf32>
}
