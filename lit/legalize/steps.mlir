// Each step does its work, and says so if that can change a value or a signature.
// RUN: tosa-opt --input-version=22 --split-input-file %s --tosa-legalize="extension=controlflow profile=pro_int,pro_fp specification_version=1.0 strict-op-spec-alignment" --check-equivalence | FileCheck %s
// RUN: tosa-opt --input-version=22 --split-input-file %s --tosa-legalize="extension=controlflow profile=pro_int,pro_fp specification_version=1.0 strict-op-spec-alignment" -o %t 2>&1 | FileCheck %s --check-prefix=SAYS

// SAYS: tosa-legalize: pinned the dynamic batch to 1; @calls is now (tensor<1x2x3xf32>) -> tensor<1x6xf32>
// CHECK-LABEL: @calls
// CHECK-NEXT: dense<[1, 6]>
// CHECK-NOT: func
// CHECK: }
func.func @calls(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %0 = call @flatten(%x) : (tensor<?x2x3xf32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
func.func private @flatten(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}

// -----

// SAYS-NEXT: tosa-legalize: narrowed f64 to f32 in 2 ops, which may round differently; @wide is now (tensor<4xi64>) -> tensor<4xf32>
// SAYS-NEXT: tosa-legalize: narrowed i64 to i32 in 2 ops; @wide is now (tensor<4xi32>) -> tensor<4xf32>
// CHECK-LABEL: @wide
// CHECK: tosa.maximum %arg0
// CHECK: tosa.minimum
// CHECK-NEXT: tosa.cast {{.*}} (tensor<4xi32>) -> tensor<4xf32>
// CHECK-NEXT: tosa.abs
func.func @wide(%x: tensor<4xi64>) -> tensor<4xf64> {
  %0 = tosa.clamp %x {min_val = 0 : i64, max_val = 1000 : i64} : (tensor<4xi64>) -> tensor<4xi64>
  %1 = tosa.cast %0 : (tensor<4xi64>) -> tensor<4xf64>
  %2 = tosa.abs %1 : (tensor<4xf64>) -> tensor<4xf64>
  return %2 : tensor<4xf64>
}

// -----

// SAYS-NEXT: tosa-legalize: turned quantized types into their integers; @quantized is now (tensor<4xui8>) -> tensor<4xi8>
// SAYS-NEXT: tosa-legalize: dropped the signs of integer types, and kept their bits; @quantized is now (tensor<4xi8>) -> tensor<4xi8>
// CHECK-LABEL: @quantized
// CHECK: input_unsigned = true
func.func @quantized(%x: tensor<4x!quant.uniform<u8:f32, 0.5:128>>) -> tensor<4x!quant.uniform<i8:f32, 0.5>> {
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %in = "tosa.const"() <{values = dense<128> : tensor<1xui8>}> : () -> tensor<1xui8>
  %out = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %in, %out {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = true} : (tensor<4x!quant.uniform<u8:f32, 0.5:128>>, tensor<1xi32>, tensor<1xi8>, tensor<1xui8>, tensor<1xi8>) -> tensor<4x!quant.uniform<i8:f32, 0.5>>
  return %0 : tensor<4x!quant.uniform<i8:f32, 0.5>>
}

// -----

// SAYS-NEXT: tosa-legalize: turned 1 whole power into products, which may round differently
// CHECK-LABEL: @cube
// CHECK: %[[SQUARE:.*]] = tosa.mul %arg0, %arg0
// CHECK: tosa.mul %[[SQUARE]], %arg0
func.func @cube(%x: tensor<4xf32>) -> tensor<4xf32> {
  %three = "tosa.const"() <{values = dense<3.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pow %x, %three : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// SAYS-NOT: tosa-legalize
// CHECK-LABEL: @masks
// CHECK: tosa.equal {{.*}} (tensor<4xi32>, tensor<4xi32>)
// CHECK-NEXT: tosa.logical_and
// CHECK-NEXT: (tensor<4xi1>) -> tensor<4xi8>
// CHECK-NEXT: (tensor<4xi8>) -> tensor<4xf16>
func.func @masks(%a: tensor<4xi8>, %b: tensor<4xi8>, %mask: tensor<4xi1>) -> tensor<4xf16> {
  %0 = tosa.equal %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
  %1 = tosa.bitwise_and %0, %mask : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %2 = tosa.cast %1 : (tensor<4xi1>) -> tensor<4xf16>
  return %2 : tensor<4xf16>
}

// CHECK-LABEL: @branch
// CHECK: tosa.cond_if %arg0 (%{{.*}} = %arg1)
func.func @branch(%p: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.cond_if %p : tensor<i1> -> tensor<4xf32> {
    %1 = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
    tosa.yield %1 : tensor<4xf32>
  } else {
    tosa.yield %x : tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}
