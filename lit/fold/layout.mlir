// Ops that move data.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s

// CHECK-LABEL: @transpose(
// CHECK-NEXT: dense<{{\[\[\[}}1, 3], [5, 7]], {{\[\[}}2, 4], [6, 8]]]> : tensor<2x2x2xi8>
// CHECK-NEXT: return
func.func @transpose() -> tensor<2x2x2xi8> {
  %0 = "tosa.const"() <{values = dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi8>}> : () -> tensor<2x2x2xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 2, 0, 1>} : (tensor<2x2x2xi8>) -> tensor<2x2x2xi8>
  return %1 : tensor<2x2x2xi8>
}

// CHECK-LABEL: @reshape_infers_a_size(
// CHECK-NEXT: dense<{{\[\[}}1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
// CHECK-NEXT: return
func.func @reshape_infers_a_size() -> tensor<3x2xi8> {
  %0 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %1 = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.reshape %0, %1 : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  return %2 : tensor<3x2xi8>
}

// CHECK-LABEL: @slice(
// CHECK-NEXT: dense<{{\[\[}}2, 3], [5, 6]]> : tensor<2x2xi8>
// CHECK-NEXT: return
func.func @slice() -> tensor<2x2xi8> {
  %0 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %1 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.slice %0, %1, %2 : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xi8>
  return %3 : tensor<2x2xi8>
}

// CHECK-LABEL: @reverse(
// CHECK-NEXT: dense<{{\[\[}}3, 2, 1], [6, 5, 4]]> : tensor<2x3xi8>
// CHECK-NEXT: return
func.func @reverse() -> tensor<2x3xi8> {
  %0 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %1 = tosa.reverse %0 {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return %1 : tensor<2x3xi8>
}

// CHECK-LABEL: @tile(
// CHECK-NEXT: dense<{{\[\[}}1, 1], [2, 2], [1, 1], [2, 2]]> : tensor<4x2xi8>
// CHECK-NEXT: return
func.func @tile() -> tensor<4x2xi8> {
  %0 = "tosa.const"() <{values = dense<[[1], [2]]> : tensor<2x1xi8>}> : () -> tensor<2x1xi8>
  %1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.tile %0, %1 : (tensor<2x1xi8>, !tosa.shape<2>) -> tensor<4x2xi8>
  return %2 : tensor<4x2xi8>
}

// CHECK-LABEL: @pad_a_splat(
// CHECK-NEXT: dense<[-1, 7, 7, -1, -1]> : tensor<5xi8>
// CHECK-NEXT: return
func.func @pad_a_splat() -> tensor<5xi8> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.pad %0, %1, %2 : (tensor<2xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<5xi8>
  return %3 : tensor<5xi8>
}

// CHECK-LABEL: @concat(
// CHECK-NEXT: dense<{{\[\[}}1, 2, 3, 0], [4, 5, 6, 0]]> : tensor<2x4xi8>
// CHECK-NEXT: return
func.func @concat() -> tensor<2x4xi8> {
  %0 = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %1 = "tosa.const"() <{values = dense<0> : tensor<2x1xi8>}> : () -> tensor<2x1xi8>
  %2 = tosa.concat %0, %1 {axis = 1 : i32} : (tensor<2x3xi8>, tensor<2x1xi8>) -> tensor<2x4xi8>
  return %2 : tensor<2x4xi8>
}

// CHECK-LABEL: @gather(
// CHECK-NEXT: dense<{{\[\[\[}}3], [1]]]> : tensor<1x2x1xi8>
// CHECK-NEXT: return
func.func @gather() -> tensor<1x2x1xi8> {
  %0 = "tosa.const"() <{values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi8>}> : () -> tensor<1x3x1xi8>
  %1 = "tosa.const"() <{values = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %2 = tosa.gather %0, %1 : (tensor<1x3x1xi8>, tensor<1x2xi32>) -> tensor<1x2x1xi8>
  return %2 : tensor<1x2x1xi8>
}

// CHECK-LABEL: @gather_out_of_range_stays(
// CHECK: tosa.gather
func.func @gather_out_of_range_stays() -> tensor<1x2x1xi8> {
  %0 = "tosa.const"() <{values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi8>}> : () -> tensor<1x3x1xi8>
  %1 = "tosa.const"() <{values = dense<[[3, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %2 = tosa.gather %0, %1 : (tensor<1x3x1xi8>, tensor<1x2xi32>) -> tensor<1x2x1xi8>
  return %2 : tensor<1x2x1xi8>
}
