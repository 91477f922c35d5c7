// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt %s --mlir-print-op-generic | tosa-opt | FileCheck %s
// RUN: tosa-opt %s --emit-bytecode -o %t
// RUN: tosa-opt %t | FileCheck %s

// The ops that files have around TOSA print as mlir-opt-22 prints them.

// CHECK{LITERAL}: #map = affine_map<(d0, d1) -> (d0)>
// CHECK{LITERAL}: #map1 = affine_map<(d0)[s0] -> (d0 + s0)>
// CHECK{LITERAL}: #map2 = affine_map<(d0) -> (d0, 3)>
// CHECK{LITERAL}: #map3 = affine_map<(d0) -> (d0)>
// CHECK{LITERAL}: #map4 = affine_map<(d0)[s0] -> (d0, s0)>
// CHECK{LITERAL}: #map5 = affine_map<()[s0] -> (s0, 7)>
// CHECK{LITERAL}: module {
// CHECK{LITERAL}: memref.global "private" constant @g : memref<2xf32> = dense<[1.000000e+00, 2.000000e+00]> {alignment = 64 : i64}
// CHECK{LITERAL}: memref.global @h : memref<2xf32> = uninitialized
// CHECK{LITERAL}: memref.global @e : memref<2xf32>
// CHECK{LITERAL}: ml_program.global private @k(dense<1> : tensor<1xi32>) : tensor<1xi32>
// CHECK{LITERAL}: func.func @f(%arg0: memref<4x?xf32>, %arg1: index, %arg2: tensor<4xf32>, %arg3: i1, %arg4: f32) -> f32 {
// CHECK{LITERAL}: %0 = memref.get_global @g : memref<2xf32>
// CHECK{LITERAL}: %k = ml_program.global_load_const @k : tensor<1xi32>
// CHECK{LITERAL}: %alloc = memref.alloc(%arg1) {alignment = 64 : i64} : memref<4x?xf32>
// CHECK{LITERAL}: %alloca = memref.alloca() : memref<4xf32>
// CHECK{LITERAL}: %1 = memref.load %arg0[%arg1, %arg1] : memref<4x?xf32>
// CHECK{LITERAL}: memref.store %1, %alloc[%arg1, %arg1] : memref<4x?xf32>
// CHECK{LITERAL}: memref.copy %arg0, %alloc : memref<4x?xf32> to memref<4x?xf32>
// CHECK{LITERAL}: %dim = memref.dim %arg0, %arg1 : memref<4x?xf32>
// CHECK{LITERAL}: %subview = memref.subview %arg0[0, %arg1] [2, 2] [1, 1] : memref<4x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
// CHECK{LITERAL}: %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x?xf32> into memref<?xf32>
// CHECK{LITERAL}: %expand_shape = memref.expand_shape %alloca [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
// CHECK{LITERAL}: %reinterpret_cast = memref.reinterpret_cast %alloca to offset: [0], sizes: [2], strides: [1] : memref<4xf32> to memref<2xf32>
// CHECK{LITERAL}: memref.dealloc %alloc : memref<4x?xf32>
// CHECK{LITERAL}: %2 = bufferization.to_buffer %arg2 : tensor<4xf32> to memref<4xf32>
// CHECK{LITERAL}: %3 = bufferization.to_tensor %2 restrict writable : memref<4xf32> to tensor<4xf32>
// CHECK{LITERAL}: %4 = bufferization.alloc_tensor(%arg1) : tensor<?xf32>
// CHECK{LITERAL}: %5 = bufferization.alloc_tensor() copy(%arg2) : tensor<4xf32>
// CHECK{LITERAL}: %6 = bufferization.clone %2 : memref<4xf32> to memref<4xf32>
// CHECK{LITERAL}: %7 = bufferization.materialize_in_destination %arg2 in %3 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK{LITERAL}: %8 = vector.load %arg0[%arg1, %arg1] : memref<4x?xf32>, vector<4xf32>
// CHECK{LITERAL}: vector.store %8, %arg0[%arg1, %arg1] : memref<4x?xf32>, vector<4xf32>
// CHECK{LITERAL}: %9 = vector.fma %8, %8, %8 : vector<4xf32>
// CHECK{LITERAL}: %10 = vector.reduction <add>, %9, %arg4 fastmath<reassoc> : vector<4xf32> into f32
// CHECK{LITERAL}: %11 = vector.reduction <maximumf>, %9 : vector<4xf32> into f32
// CHECK{LITERAL}: %12 = vector.broadcast %arg4 : f32 to vector<4xf32>
// CHECK{LITERAL}: %13 = vector.transfer_read %arg0[%arg1, %arg1], %arg4 : memref<4x?xf32>, vector<4xf32>
// CHECK{LITERAL}: %14 = vector.transfer_read %arg0[%arg1, %arg1], %arg4 {in_bounds = [true], permutation_map = #map} : memref<4x?xf32>, vector<4xf32>
// CHECK{LITERAL}: %15 = vector.transfer_write %8, %arg2[%arg1] : vector<4xf32>, tensor<4xf32>
// CHECK{LITERAL}: vector.transfer_write %8, %2[%arg1] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
// CHECK{LITERAL}: vector.print %arg4 : f32
// CHECK{LITERAL}: vector.print str "a"
// CHECK{LITERAL}: vector.print punctuation <comma>
// CHECK{LITERAL}: vector.print %arg4 : f32 punctuation <no_punctuation>
// CHECK{LITERAL}: %16 = affine.for %arg5 = 0 to 4 step 2 iter_args(%arg6 = %arg4) -> (f32) {
// CHECK{LITERAL}: %18 = affine.apply #map1(%arg5)[%arg1]
// CHECK{LITERAL}: %19 = affine.min #map2(%arg5)
// CHECK{LITERAL}: %20 = affine.load %arg0[%arg5 * 2 + 1, %arg5 + symbol(%arg1)] {a} : memref<4x?xf32>
// CHECK{LITERAL}: affine.store %20, %arg0[0, %18] : memref<4x?xf32>
// CHECK{LITERAL}: affine.for %arg7 = #map3(%arg5) to %arg1 {
// CHECK{LITERAL}: affine.for %arg7 = max #map4(%arg5)[%arg1] to min #map5()[%arg1] {
// CHECK{LITERAL}: } {foo}
// CHECK{LITERAL}: affine.yield %20 : f32
// CHECK{LITERAL}: scf.for unsigned %arg5 = %arg1 to %arg1 step %arg1 {
// CHECK{LITERAL}: cf.assert %arg3, "msg"
// CHECK{LITERAL}: cf.cond_br %arg3, ^bb1(%arg4 : f32), ^bb2
// CHECK{LITERAL}: ^bb1(%17: f32):
// CHECK{LITERAL}: return %17 : f32
// CHECK{LITERAL}: ^bb2:
// CHECK{LITERAL}: cf.br ^bb1(%arg4 : f32)

memref.global "private" constant @g : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 64 : i64}
memref.global @h : memref<2xf32> = uninitialized
memref.global @e : memref<2xf32>
ml_program.global private @k(dense<1> : tensor<1xi32>) : tensor<1xi32>
func.func @f(%m: memref<4x?xf32>, %i: index, %t: tensor<4xf32>, %c: i1, %x: f32) -> f32 {
  %g = memref.get_global @g : memref<2xf32>
  %kk = ml_program.global_load_const @k : tensor<1xi32>
  %a = memref.alloc(%i) {alignment = 64 : i64} : memref<4x?xf32>
  %aa = memref.alloca() : memref<4xf32>
  %l = memref.load %m[%i, %i] : memref<4x?xf32>
  memref.store %l, %a[%i, %i] : memref<4x?xf32>
  memref.copy %m, %a : memref<4x?xf32> to memref<4x?xf32>
  %d = memref.dim %m, %i : memref<4x?xf32>
  %sv = memref.subview %m[0, %i] [2, 2] [1, 1] : memref<4x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  %cs = memref.collapse_shape %m [[0, 1]] : memref<4x?xf32> into memref<?xf32>
  %es = memref.expand_shape %aa [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  %rc = memref.reinterpret_cast %aa to offset: [0], sizes: [2], strides: [1] : memref<4xf32> to memref<2xf32>
  memref.dealloc %a : memref<4x?xf32>
  %b = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %tt = bufferization.to_tensor %b restrict writable : memref<4xf32> to tensor<4xf32>
  %at = bufferization.alloc_tensor(%i) : tensor<?xf32>
  %at2 = bufferization.alloc_tensor() copy(%t) : tensor<4xf32>
  %cl = bufferization.clone %b : memref<4xf32> to memref<4xf32>
  %md = bufferization.materialize_in_destination %t in %tt : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %v = vector.load %m[%i, %i] : memref<4x?xf32>, vector<4xf32>
  vector.store %v, %m[%i, %i] : memref<4x?xf32>, vector<4xf32>
  %f = vector.fma %v, %v, %v : vector<4xf32>
  %r = vector.reduction <add>, %f, %x fastmath<reassoc> : vector<4xf32> into f32
  %r2 = vector.reduction <maximumf>, %f : vector<4xf32> into f32
  %bc = vector.broadcast %x : f32 to vector<4xf32>
  %tr = vector.transfer_read %m[%i, %i], %x : memref<4x?xf32>, vector<4xf32>
  %tr2 = vector.transfer_read %m[%i, %i], %x {in_bounds = [true], permutation_map = affine_map<(d0,d1)->(d0)>} : memref<4x?xf32>, vector<4xf32>
  %tw = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<4xf32>
  vector.transfer_write %v, %b[%i] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  vector.print %x : f32
  vector.print str "a"
  vector.print punctuation <comma>
  vector.print %x : f32 punctuation <no_punctuation>
  %s = affine.for %j = 0 to 4 step 2 iter_args(%acc = %x) -> (f32) {
    %q = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%j)[%i]
    %mn = affine.min affine_map<(d0) -> (d0, 3)>(%j)
    %w = affine.load %m[%j * 2 + 1, %j + symbol(%i)] {a} : memref<4x?xf32>
    affine.store %w, %m[0, %q] : memref<4x?xf32>
    affine.for %k = affine_map<(d0) -> (d0)>(%j) to %i { }
    affine.for %k = max affine_map<(d0)[s0] -> (d0, s0)>(%j)[%i] to min affine_map<()[s0] -> (s0, 7)>()[%i] { } {foo}
    affine.yield %w : f32
  }
  scf.for unsigned %z = %i to %i step %i { }
  cf.assert %c, "msg"
  cf.cond_br %c, ^a(%x : f32), ^b
^a(%y: f32):
  return %y : f32
^b:
  cf.br ^a(%x : f32)
}
