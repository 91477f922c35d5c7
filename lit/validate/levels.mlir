// Level 8k limits ranks, sizes and windows. One op may break several limits.
// RUN: not tosa-opt --split-input-file --input-version=22 --tosa-validate %s 2>&1 | FileCheck %s

func.func @f(%a: tensor<1x1x1x1x1x1x1xf32>) {
  // CHECK: error: {{.*}}to 6, found 7
  %0 = tosa.abs %a : (tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1000000000xf32>) {
  // CHECK: error: {{.*}}to 2147483647, found 4000000000
  %0 = tosa.abs %a : (tensor<1000000000xf32>) -> tensor<1000000000xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32>) {
  // CHECK: error: {{.*}}every size to be known
  %0 = tosa.abs %a : (tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<1x9000x1x1xf32>) {
  // CHECK: error: {{.*}}`kernel` to 8192, found 9000
  // CHECK: error: {{.*}}`stride` to 8192, found 9000
  %0 = tosa.max_pool2d %a {kernel = array<i64: 9000, 1>, stride = array<i64: 9000, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x9000x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}
