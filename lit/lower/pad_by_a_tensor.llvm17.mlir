// Up to LLVM 19, a pad's amounts need not be constant.
// RUN: tosa-opt --tosa-to-tensor %s | FileCheck %s

// CHECK: tensor.extract %arg1[%c0{{.*}}, %c1]
// CHECK: tensor.pad %arg0 low[%{{.*}}] high[%{{.*}}]
func.func @main(%a: tensor<2xf32>, %padding: tensor<1x2xi32>) -> tensor<?xf32> {
  %0 = "tosa.pad"(%a, %padding) : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
