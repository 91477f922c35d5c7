// %a and %b differ only beyond the first 8 rows, so the indices must cover the table.
// RUN: not tosa-opt --tosa-extract=to=a %s --compare %s 2>&1 | FileCheck %s --implicit-check-not=equal

// CHECK: error: func.func: result 0 of @main differs by up to 3.200e1
func.func @main(%i: tensor<1x64xi32>) -> (tensor<1x64x1xf32>) {
  %v = "tosa.const"() <{values = dense<[[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0], [7.0], [8.0], [9.0], [10.0], [11.0], [12.0], [13.0], [14.0], [15.0], [16.0], [17.0], [18.0], [19.0], [20.0], [21.0], [22.0], [23.0], [24.0], [25.0], [26.0], [27.0], [28.0], [29.0], [30.0], [31.0], [32.0]]]> : tensor<1x32x1xf32>}> : () -> tensor<1x32x1xf32>
  %w = "tosa.const"() <{values = dense<[[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0], [7.0], [8.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0]]]> : tensor<1x32x1xf32>}> : () -> tensor<1x32x1xf32>
  %a = tosa.gather %v, %i : (tensor<1x32x1xf32>, tensor<1x64xi32>) -> tensor<1x64x1xf32>
  %b = tosa.gather %w, %i : (tensor<1x32x1xf32>, tensor<1x64xi32>) -> tensor<1x64x1xf32>
  return %b : tensor<1x64x1xf32>
}
