// LLVM 19 has no ranges in locations, and no shapes: here they become attributes and a tensor.
// RUN: tosa-opt --output-version=19 --mlir-print-debuginfo %s | FileCheck %s

// CHECK-NOT: const_shape
// CHECK: "tosa.const"() <{value = dense<{{\[\[}}1, 2]]> : tensor<1x2xi64>}>
// CHECK-NEXT: tosa.pad %arg0, %0 :
// CHECK: loc("model.py":3:4)
func.func @pad(%x: tensor<2xf32>) -> tensor<5xf32> {
  %p = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %x, %p, %z : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32> loc("name"("model.py":3:4 to 5:6))
  return %0 : tensor<5xf32>
}
