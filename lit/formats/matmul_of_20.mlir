// LLVM 20 needs the default maps of a matmul to be spelled out, but for its custom form.
// RUN: tosa-opt --input-version=20 --mlir-print-op-generic %s | FileCheck %s

// CHECK: "linalg.matmul"{{.*}}indexing_maps
func.func @main(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = linalg.matmul ins(%x, %x : tensor<8x8xf32>, tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
