// A file's names need not be the printed ones. A cut still finds its input in a dump, and a
// misspelt name leaves the dump as it was.
// RUN: tosa-opt %s --run --dump-values %t.npz | FileCheck %s
// RUN: not tosa-opt %s --run --dump-values %t.npz --dump-only=99
// RUN: tosa-opt %s --tosa-extract="from=1" --run --arg %t.npz | FileCheck %s

// CHECK: dense<-6>
func.func @main() -> tensor<i32> {
  %three = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = tosa.add %three, %three : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = tosa.add %0, %three : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %2 = tosa.sub %three, %1 : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %2 : tensor<i32>
}
