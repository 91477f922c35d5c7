// IREE has these ops on i64, so they are not narrowed.
// RUN: tosa-opt --input-version=22 --target=iree %s 2>&1 | FileCheck %s

// CHECK-NOT: narrowed
// CHECK: tosa.clz {{.*}} -> tensor<4xi64>
func.func @main(%x: tensor<4xi64>) -> tensor<4xi64> {
  %0 = tosa.clz %x : (tensor<4xi64>) -> tensor<4xi64>
  return %0 : tensor<4xi64>
}
