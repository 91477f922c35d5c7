// Shapes must fit together, and a result must not contradict them.
// RUN: not tosa-opt --split-input-file --input-version=22 %s 2>&1 | FileCheck %s

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // CHECK: error: {{.*}}do not broadcast
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<1x3xf32>, %b: tensor<3xf32>) {
  // CHECK: error: {{.*}}one rank, found 2 and 1
  %0 = tosa.add %a, %b : (tensor<1x3xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // CHECK: error: {{.*}}one shape
  %0 = tosa.exp %a : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // CHECK: error: {{.*}}axis 1 is outside
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // CHECK: error: {{.*}}must be a tensor<5xf32>
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>) {
  // CHECK: error: {{.*}}each dimension once
  %0 = tosa.transpose %a {perms = array<i32: 0, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  %s = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: error: {{.*}}may have one -1
  %0 = tosa.reshape %a, %s : (tensor<4xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %v: tensor<1xf32>) {
  %s = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: error: {{.*}}dimension 0 of the result must be 7
  %0 = tosa.pad %a, %s, %v : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2x1xf32>, %i: tensor<1x3xi32>, %u: tensor<1x3x1xf32>) {
  // CHECK: error: {{.*}}at most its 2 rows
  %0 = tosa.scatter %a, %i, %u : (tensor<1x2x1xf32>, tensor<1x3xi32>, tensor<1x3x1xf32>) -> tensor<1x2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x6x8xf32>) {
  // CHECK: error: {{.*}}powers of two, found 6
  %0:2 = tosa.rfft2d %a : (tensor<1x6x8xf32>) -> (tensor<1x6x5xf32>, tensor<1x6x5xf32>)
  return
}

// -----

func.func @f() {
  %s = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: error: {{.*}}length must be 4
  %0 = tosa.concat_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<3>
  return
}
