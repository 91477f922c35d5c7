// RUN: tosa-opt --emit-tosa %s -o %t
// RUN: tosa-opt --emit-tosa %t -o %t.again
// RUN: tosa-opt --mlir-print-debuginfo --mlir-print-local-scope %t.again | FileCheck %s

// A tensor's name is the outermost name in its op's location. The file's version stays too.

// CHECK: tosa.fbs_version = "1.0.0d"
// CHECK: tosa.abs {{.*}} loc("stem/abs_0"("stem/abs"))
// CHECK: tosa.exp {{.*}} loc("stem/abs"("model.py":3:1))
// CHECK: tosa.log {{.*}} loc("layer_3")
// CHECK: tosa.tanh {{.*}} loc("TosaOutput_0"("free text"))
module attributes {tosa.fbs_version = "1.0.0d"} {
  func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc("stem/abs")
    %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32> loc("stem/abs"("model.py":3:1))
    %2 = tosa.log %1 : (tensor<2xf32>) -> tensor<2xf32> loc(unknown)
    %3 = tosa.tanh %2 : (tensor<2xf32>) -> tensor<2xf32> loc("free text")
    return %3 : tensor<2xf32>
  }
}
