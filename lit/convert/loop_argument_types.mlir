// The custom form of a loop has no room for arguments whose types differ from those of its inputs.
// RUN: tosa-opt --output-version=19 %s | tosa-opt --input-version=19 | FileCheck %s

// CHECK: "tosa.while_loop"
// CHECK-NEXT: ^bb0(%arg1: tensor<*xi1>):
func.func @loop(%x: tensor<i1>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%a: tensor<*xi1>):
    "tosa.yield"(%a) : (tensor<*xi1>) -> ()
  }, {
  ^bb0(%a: tensor<*xi1>):
    "tosa.yield"(%a) : (tensor<*xi1>) -> ()
  }) : (tensor<i1>) -> tensor<*xi1>
  return
}
