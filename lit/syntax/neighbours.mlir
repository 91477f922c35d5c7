// Ops that no lowering emits, but that other tools mix into TOSA files.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt %s --mlir-print-op-generic | tosa-opt | FileCheck %s
// RUN: tosa-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

!T = tensor<4xf32>
!B = tensor<4xi1>
!Q = tensor<4x!quant.uniform<i8:f32, 0.5>>

func.func @f(%x: !T, %p: !B, %s: f32, %n: index, %k: i32) {
  // CHECK: tensor.splat %arg2 : tensor<4xf32>
  %0 = tensor.splat %s : !T
  // CHECK-NEXT: tensor.splat %arg2[%arg3] : tensor<?xf32>
  %1 = tensor.splat %s[%n] : tensor<?xf32>
  // CHECK-NEXT: math.fpowi %arg2, %arg4 : f32, i32
  %2 = math.fpowi %s, %k : f32, i32
  // CHECK-NEXT: linalg.sub ins(%arg0, %arg0 : tensor<4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
  // GENERIC: "linalg.sub"
  // GENERIC-NEXT: ^bb0([[A:%.*]]: f32, [[B:%.*]]: f32, %{{.*}}: f32):
  // GENERIC-NEXT: "arith.subf"([[A]], [[B]])
  %3 = linalg.sub ins(%x, %x : !T, !T) outs(%x : !T) -> !T
  // CHECK-NEXT: linalg.add ins
  // GENERIC: "arith.ori"
  %4 = linalg.add ins(%p, %p : !B, !B) outs(%p : !B) -> !B
  // CHECK-NEXT: linalg.exp ins
  // GENERIC: "math.exp"
  %5 = linalg.exp ins(%x : !T) outs(%x : !T) -> !T
  // CHECK-NEXT: linalg.softmax dimension(0) ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
  %6 = linalg.softmax dimension(0) ins(%x : !T) outs(%x : !T) -> !T
  // CHECK-NEXT: quant.qcast %arg0 : tensor<4xf32> to tensor<4x!quant.uniform
  %7 = quant.qcast %x : !T to !Q
  // CHECK-NEXT: shape.shape_of %arg0 : tensor<4xf32> -> tensor<1xindex>
  %8 = shape.shape_of %x : !T -> tensor<1xindex>
  // CHECK-NEXT: bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>
  %9 = bufferization.to_buffer %x read_only : !T to memref<4xf32>
  // CHECK-NEXT: %cast = memref.cast %{{.*}} : memref<4xf32> to memref<*xf32>
  %10 = memref.cast %9 : memref<4xf32> to memref<*xf32>
  return
}
