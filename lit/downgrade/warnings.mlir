// RUN: tosa-opt --tosa-downgrade-1-1-to-1-0 %s -o /dev/null 2>&1 | FileCheck --implicit-check-not=warning: %s

// What TOSA 1.0 cannot express stays, with one warning for each reason.

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
func.func @main(%x: tensor<32xf32>, %n: tensor<2xi64>, %d: tensor<2xf64>) -> (tensor<32x!fp4>, tensor<2xi64>, tensor<2xf64>) {
  // CHECK: :[[@LINE+1]]:8: warning: cannot be downgraded to TOSA 1.0: tosa.cast: needs the extension mx_common
  %q = tosa.cast %x : (tensor<32xf32>) -> tensor<32x!fp4>
  // CHECK: :[[@LINE+3]]:8: warning: cannot be downgraded to TOSA 1.0: tosa.abs: needs the extension int64
  // CHECK: note: the same holds for 1 more op
  // CHECK: note: --tosa-narrow-i64-to-i32
  %a = tosa.abs %n : (tensor<2xi64>) -> tensor<2xi64>
  %b = tosa.abs %a : (tensor<2xi64>) -> tensor<2xi64>
  // The draft has no f64 either.
  %e = tosa.abs %d : (tensor<2xf64>) -> tensor<2xf64>
  return %q, %b, %e : tensor<32x!fp4>, tensor<2xi64>, tensor<2xf64>
}
