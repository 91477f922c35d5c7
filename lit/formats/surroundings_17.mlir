// RUN: tosa-opt --input-version=17 %s | FileCheck %s
// RUN: tosa-opt --input-version=17 --mlir-print-op-generic --mlir-print-local-scope %s | FileCheck --check-prefix=GENERIC %s
// RUN: tosa-opt --input-version=17 --mlir-print-op-generic %s | tosa-opt --input-version=17 | FileCheck %s
// RUN: tosa-opt --output-version=22 %s | FileCheck --check-prefix=NEW %s

// CHECK: bufferization.to_memref %arg0 : memref<4xf32>
// CHECK: affine.for %arg1 = 0 to 4 {
// CHECK: bufferization.to_tensor %0 : memref<4xf32>

// GENERIC: "affine.load"(%0, %arg1) {map =
// GENERIC: }) {lower_bound = affine_map<() -> (0)>, step = 1 : index, upper_bound = affine_map<() -> (4)>} : () -> ()

// NEW: bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
// NEW: bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %buffer = bufferization.to_memref %x : memref<4xf32>
  affine.for %i = 0 to 4 {
    %element = affine.load %buffer[%i] : memref<4xf32>
    vector.print %element : f32
  }
  %y = bufferization.to_tensor %buffer : memref<4xf32>
  return %y : tensor<4xf32>
}
