// Each directive of the target dialects' formats reads and prints, and survives the generic form.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @scalars
// CHECK-NEXT: arith.addf %arg0, %arg0 : f32
// CHECK-NEXT: arith.addi %arg1, %arg1 overflow<nsw> {note} : i32
// CHECK-NEXT: arith.truncf %arg0 downward : f32 to f16
// CHECK-NEXT: arith.cmpi ult, %arg1, %arg1 : i32
// CHECK-NEXT: arith.select %arg2, %arg2, %arg2 : tensor<2xi1>, tensor<2xi1>
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg1, %arg1 : i32
// CHECK-NEXT: %idx2 = index.constant 2
// GENERIC: "arith.addf"(%arg{{.*}}) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC: <{predicate = 6 : i64}> : (i32, i32) -> i1
func.func @scalars(%x: f32, %n: i32, %c: tensor<2xi1>) {
  %0 = arith.addf %x, %x fastmath<none> : f32
  %1 = arith.addi %n, %n overflow<nsw> {note} : i32
  %2 = arith.truncf %x downward : f32 to f16
  %3 = arith.cmpi ult, %n, %n : i32
  %4 = arith.select %c, %c, %c : tensor<2xi1>, tensor<2xi1>
  %5:2 = arith.mulsi_extended %n, %n : i32
  %6 = index.constant 2
  return
}

// CHECK-LABEL: @tensors
// CHECK-NEXT: %0 = tensor.empty(%arg0) : tensor<?x4xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %0[0, %arg0] [%arg0, 2] [1, 1] : tensor<?x4xf32> to tensor<?x2xf32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %0, %0 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT: %padded = tensor.pad %0 nofold low[%arg0, 0] high[0, 1] {
// GENERIC: <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, static_offsets = array<i64: 0, -9223372036854775808>
func.func @tensors(%i: index, %x: f32) {
  %0 = tensor.empty(%i) : tensor<?x4xf32>
  %1 = tensor.extract_slice %0[0, %i] [%i, 2] [1, 1] : tensor<?x4xf32> to tensor<?x2xf32>
  %2 = tensor.concat dim(0) %0, %0 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = tensor.pad %0 nofold low[%i, 0] high[0, 1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x5xf32>
  return
}

// CHECK-LABEL: @loop_nests
// CHECK-NEXT: linalg.matmul ins(%arg0, %arg0 : tensor<2x2xi8>, tensor<2x2xi8>) outs(%arg1 : tensor<2x2xi32>) -> tensor<2x2xi32>
// CHECK-NEXT: %reduced = linalg.reduce { arith.addi } ins(%0 : tensor<2x2xi32>) outs(%arg2 : tensor<2xi32>) dimensions = [1]
// CHECK-NEXT: linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg3 : memref<2xi32>) {
// CHECK-NEXT: ^bb0(%out: i32):
// GENERIC: "linalg.matmul"
// GENERIC: "arith.extsi"
// GENERIC: "arith.muli"
// GENERIC: iterator_types = [#linalg.iterator_type<parallel>]
#traits = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
func.func @loop_nests(%a: tensor<2x2xi8>, %c: tensor<2x2xi32>, %v: tensor<2xi32>, %m: memref<2xi32>) {
  %0 = linalg.matmul ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = linalg.reduce { arith.addi } ins(%0 : tensor<2x2xi32>) outs(%v : tensor<2xi32>) dimensions = [1]
  linalg.generic #traits outs(%m : memref<2xi32>) {
  ^bb0(%element: i32):
    linalg.yield %element : i32
  }
  return
}

// CHECK-LABEL: @implied_terminators
// CHECK-NEXT: scf.for %arg2 = %arg0 to %arg0 step %arg0 : i32 {
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: }
// GENERIC: "scf.yield"() : () -> ()
func.func @implied_terminators(%n: i32, %c: i1) {
  scf.for %i = %n to %n step %n : i32 {
    scf.if %c {
    }
  }
  return
}
