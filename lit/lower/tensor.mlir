// reshape, slice, pad and concat become tensor ops.
// RUN: tosa-opt --tosa-to-tensor %s | FileCheck %s

// CHECK-LABEL: @split_only
// CHECK-NEXT: tosa.const_shape
// CHECK-NEXT: tensor.expand_shape %arg0 {{\[}}[0, 1], [2]] output_shape [2, 3, 4]
// CHECK-NEXT: return
func.func @split_only(%a: tensor<6x4xf32>) -> tensor<2x3x4xf32> {
  %s = tosa.const_shape {values = dense<[2, 3, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %a, %s : (tensor<6x4xf32>, !tosa.shape<3>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// Later passes make plain loops of just this grouping.
// CHECK-LABEL: @ones_join_the_run_before
// CHECK{LITERAL}: [[0], [1, 2], [3], [4]]
func.func @ones_join_the_run_before(%a: tensor<1x2x8x4xf32>) -> tensor<1x2x1x8x4xf32> {
  %s = tosa.const_shape {values = dense<[1, 2, 1, 8, 4]> : tensor<5xindex>} : () -> !tosa.shape<5>
  %0 = tosa.reshape %a, %s : (tensor<1x2x8x4xf32>, !tosa.shape<5>) -> tensor<1x2x1x8x4xf32>
  return %0 : tensor<1x2x1x8x4xf32>
}

// CHECK-LABEL: @open_size
// CHECK: %collapsed = tensor.collapse_shape %arg0
// CHECK: %[[ROWS:.*]] = arith.divsi %dim, %c2 : index
// CHECK-NEXT: tensor.expand_shape %collapsed {{.*}} output_shape [%[[ROWS]], 2]
func.func @open_size(%a: tensor<?x4xf32>) -> tensor<?x2xf32> {
  %s = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %s : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: @slice_to_the_end
// CHECK: %[[REST:.*]] = arith.subi %dim, %c2
// CHECK-NEXT: tensor.extract_slice %arg0[2] [%[[REST]]] [1]
func.func @slice_to_the_end(%a: tensor<?xf32>) -> tensor<?xf32> {
  %start = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %start, %size : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @pad_with_runtime_value
// CHECK: %extracted = tensor.extract %arg1[%c0]
// CHECK: tensor.pad %arg0 low[%c1] high[%c2]
// CHECK: tensor.yield %extracted : ui8
func.func @pad_with_runtime_value(%a: tensor<2xui8>, %v: tensor<1xui8>) -> tensor<5xui8> {
  %p = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %p, %v : (tensor<2xui8>, !tosa.shape<2>, tensor<1xui8>) -> tensor<5xui8>
  return %0 : tensor<5xui8>
}

// CHECK-LABEL: @concat
// CHECK: tensor.insert_slice %arg0 into {{.*}}[0] [2] [1]
// CHECK: tensor.insert_slice %arg1 into %inserted_slice[2] [%dim
func.func @concat(%a: tensor<2xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @computed_shape
// CHECK-NOT: tosa.
// CHECK: %[[ROWS:.*]] = tensor.dim %arg1, %c0
// CHECK: %[[TWICE:.*]] = arith.muli %{{.*}}, %c2
// CHECK-NEXT: tensor.expand_shape %arg0 {{.*}} output_shape [%[[ROWS]], %[[TWICE]]]
func.func @computed_shape(%a: tensor<?xf32>, %like: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %rows = tosa.dim %like {axis = 0 : i32} : (tensor<?x?xf32>) -> !tosa.shape<1>
  %columns = tosa.dim %like {axis = 1 : i32} : (tensor<?x?xf32>) -> !tosa.shape<1>
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %twice = tosa.mul_shape %columns, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s = tosa.concat_shape %rows, %twice : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %a, %s : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
