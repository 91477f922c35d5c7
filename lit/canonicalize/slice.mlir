// A slice reads from as far up as it can.
// RUN: tosa-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @whole_part(
// CHECK-NEXT: return %arg0
func.func @whole_part(%x: tensor<4xf32>, %y: tensor<2xf32>) -> tensor<4xf32> {
  %0 = tosa.concat %y, %x {axis = 0 : i32} : (tensor<2xf32>, tensor<4xf32>) -> tensor<6xf32>
  %a = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %0, %a, %n : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @after_dynamic_part(
// CHECK: tosa.concat
func.func @after_dynamic_part(%x: tensor<4xf32>, %y: tensor<?xf32>) -> tensor<2xf32> {
  %0 = tosa.concat %y, %x {axis = 0 : i32} : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  %a = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %0, %a, %n : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @inside_pad(
// CHECK-NEXT: return %arg0
func.func @inside_pad(%x: tensor<4xf32>) -> tensor<4xf32> {
  %p = tosa.const_shape {values = dense<[3, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %x, %p, %v : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<10xf32>
  %a = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %0, %a, %n : (tensor<10xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @across_pad(
// CHECK-DAG: dense<[0, 1]>
// CHECK-DAG: dense<2>
// CHECK: tosa.pad {{.*}} -> tensor<5xf32>
func.func @across_pad(%x: tensor<4xf32>) -> tensor<3xf32> {
  %p = tosa.const_shape {values = dense<[3, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %x, %p, %v : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<10xf32>
  %a = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %0, %a, %n : (tensor<10xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @known_size(
// CHECK: dense<3>
func.func @known_size(%x: tensor<4xf32>) -> tensor<3xf32> {
  %a = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %a, %n : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @of_nested_concats
// CHECK-NEXT: return %arg1
func.func @of_nested_concats(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>, %c: tensor<2x1xi8>) -> tensor<1x1xi8> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<1x1xi8>, tensor<1x1xi8>) -> tensor<2x1xi8>
  %1 = tosa.concat %c, %0 {axis = 1 : i32} : (tensor<2x1xi8>, tensor<2x1xi8>) -> tensor<2x2xi8>
  %one = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.slice %1, %one, %one : (tensor<2x2xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi8>
  return %2 : tensor<1x1xi8>
}
