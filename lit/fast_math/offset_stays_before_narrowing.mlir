// [1013.9, 1013.8] gives 0.774. With the offset moved past the cast, bf16 would round both to 1012.
// RUN: tosa-opt --tosa-optimize --fast-math %s | FileCheck %s

// CHECK: tosa.sub
// CHECK: tosa.cast
func.func @main(%x: tensor<1x1x2xf32>) -> (tensor<1x1x1xf32>) {
  %m = "tosa.const"() <{values = dense<1013.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %w = "tosa.const"() <{values = dense<[[[0.5], [0.25]]]> : tensor<1x2x1xbf16>}> : () -> tensor<1x2x1xbf16>
  %b = "tosa.const"() <{values = dense<0.125> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %d = tosa.sub %x, %m : (tensor<1x1x2xf32>, tensor<1x1x1xf32>) -> tensor<1x1x2xf32>
  %h = tosa.cast %d : (tensor<1x1x2xf32>) -> tensor<1x1x2xbf16>
  %p = tosa.matmul %h, %w, %z, %z : (tensor<1x1x2xbf16>, tensor<1x2x1xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x1x1xf32>
  %o = tosa.add %p, %b : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %o : tensor<1x1x1xf32>
}
