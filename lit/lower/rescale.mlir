// A rescale leaves a tosa.apply_scale, which --tosa-to-arith lowers only on request.
// RUN: tosa-opt --tosa-to-linalg --tosa-to-arith %s | FileCheck %s
// RUN: tosa-opt --tosa-to-linalg --tosa-to-arith=include-apply-rescale %s | FileCheck %s --check-prefix=WIDE
// RUN: tosa-opt --tosa-to-linalg --tosa-to-arith="include-apply-rescale use-32-bit" %s | FileCheck %s --check-prefix=HALVES

// CHECK: arith.constant dense<[30, 40]> : tensor<2xi8>
// CHECK: arith.extui %in : i8 to i32
// CHECK: arith.subi {{.*}}, %c128_i32
// CHECK: tosa.apply_scale {{.*}}, %in_{{.}}, %in_{{.}} {rounding_mode = DOUBLE_ROUND}
// WIDE-NOT: tosa.
// WIDE: arith.muli {{.*}} : i64
// WIDE: arith.shrsi {{.*}} : i64
// HALVES-NOT: i64
// HALVES: %low, %high = arith.mulsi_extended
// HALVES-NOT: i64
func.func @per_channel(%a: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[30, 40]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %i = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %m, %s, %i, %o {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<3x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}
