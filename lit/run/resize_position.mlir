// A `resize` computes a position in the type of its floats. In bf16, 256 / 513 is one half.
// RUN: tosa-opt --run %s | FileCheck %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --check-prefix=LOWERED

// CHECK{LITERAL}: [[[[1.000000e+00], [2.000000e+00], [2.000000e+00]]]]
// LOWERED: arith.cmpf oge, {{.*}} : bf16
func.func @main() -> tensor<1x1x3x1xf32> {
  %f = "tosa.const"() <{values = dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
 %a = tosa.cast %f : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xbf16>
 %s = tosa.const_shape {values = dense<[1,1,513,256]> : tensor<4xindex>} : () -> !tosa.shape<4>
 %o = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
 %b = tosa.const_shape {values = dense<[0,-1]> : tensor<2xindex>} : () -> !tosa.shape<2>
 %0 = tosa.resize %a, %s, %o, %b {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x1xbf16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x1xbf16>
 %1 = tosa.cast %0 : (tensor<1x1x3x1xbf16>) -> tensor<1x1x3x1xf32>
 return %1 : tensor<1x1x3x1xf32> }
