// RUN: tosa-opt --target=ethos-u85 --report %s -o %t.tosa 2>&1 | FileCheck %s --implicit-check-not=u55
// RUN: tosa-opt --target=ethos-u --report=json %s -o %t.tosa 2>&1 | FileCheck %s --check-prefix=JSON
// RUN: tosa-opt --target=tosa-1.0 --report %s -o %t.tosa 2>&1 | FileCheck %s --check-prefix=OTHER --implicit-check-not=cycles

// The cycles fall, and the rescale counts as part of the convolution.
// CHECK: estimated cycles on ethos-u85-256 {{[0-9]+ +[0-9]+ +-[0-9]+}}
// CHECK: costliest ops on ethos-u85-256
// CHECK-NEXT: {{[0-9]+}} cycles {{.*}}report.mlir:[[@LINE+10]]:11 tosa.conv2d tensor<1x16x16x16xi32>
// CHECK-NOT: tosa.rescale

// JSON: "estimates":[{"costliest_ops":[{"cycles":{{[0-9]+}},"op":"tosa.conv2d"
// JSON-SAME: "npu":"ethos-u55-128"{{.*}}"npu":"ethos-u85-256"
// OTHER: all ops
func.func @main(%x: tensor<1x16x16x16xi8>) -> tensor<1x16x16x16xi8> {
  %weights = "tosa.const"() <{values = dense<3> : tensor<16x3x3x16xi8>}> : () -> tensor<16x3x3x16xi8>
  %bias = "tosa.const"() <{values = dense<7> : tensor<16xi32>}> : () -> tensor<16xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sums = tosa.conv2d %x, %weights, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 4, 4>, pad = array<i64: 4, 4, 4, 4>, stride = array<i64: 1, 1>} : (tensor<1x16x16x16xi8>, tensor<16x3x3x16xi8>, tensor<16xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x16x16x16xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y = tosa.rescale %sums, %multiplier, %shift, %none, %zero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x16x16x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x16x16x16xi8>
  return %y : tensor<1x16x16x16xi8>
}
