// RUN: tosa-opt --tosa-integer-io %s | FileCheck %s
// RUN: tosa-opt --tosa-integer-io %s -o %t 2>&1 | FileCheck %s --check-prefix=SAID

// The layout ops, the narrower range of %y and the names stay.
// SAID: argument 0 of @two_of_each is now tensor<1x3x4xi8>, with scale 0.05 and zero point 9
// SAID-NEXT: argument 1 of @two_of_each is now tensor<1x4x3xi8>, with scale 0.125 and zero point 0
// SAID-NEXT: result 0 of @two_of_each is now tensor<12xi8>, with scale 0.25 and zero point -3
// SAID-NEXT: result 1 of @two_of_each is now tensor<1x4x3xi8>, with scale 0.05 and zero point 9
// CHECK-LABEL: @two_of_each(
// CHECK-SAME: tensor<1x3x4xi8> {tosa.tensor_name = "image"}
// CHECK-SAME: tensor<12xi8> {tosa.tensor_name = "scores"}
// CHECK-NEXT: %[[X:.*]] = tosa.transpose %arg0
// CHECK-NEXT: %[[Y:.*]] = tosa.clamp %arg1 {max_val = 127 : i8, min_val = -127 : i8}
// CHECK-NEXT: %[[MAX:.*]] = tosa.maximum %[[X]], %[[Y]]
// CHECK-NEXT: tosa.const_shape
// CHECK-NEXT: %[[FLAT:.*]] = tosa.reshape %[[MAX]]
// CHECK-NEXT: return %[[FLAT]], %[[X]]
func.func @two_of_each(%x: tensor<1x3x4xf32> {tosa.tensor_name = "image"}, %y: tensor<1x4x3xf32>) -> (tensor<12xf32> {tosa.tensor_name = "scores"}, tensor<1x4x3xf32>) {
  %0 = tosa.transpose %x {perms = array<i32: 0, 2, 1>} : (tensor<1x3x4xf32>) -> tensor<1x4x3xf32>
  %1 = "tosa.const"() <{values = dense<20.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %0, %1, %2 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x3xf32>
  %4 = tosa.floor %3 : (tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %5 = tosa.sub %3, %4 : (tensor<1x4x3xf32>, tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %6 = tosa.ceil %3 : (tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %7 = "tosa.const"() <{values = dense<0.5> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %8 = tosa.mul %4, %7, %2 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x3xf32>
  %9 = tosa.floor %8 : (tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %10 = "tosa.const"() <{values = dense<2.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %11 = tosa.mul %9, %10, %2 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x3xf32>
  %12 = tosa.equal %4, %11 : (tensor<1x4x3xf32>, tensor<1x4x3xf32>) -> tensor<1x4x3xi1>
  %13 = tosa.greater %7, %5 : (tensor<1x1x1xf32>, tensor<1x4x3xf32>) -> tensor<1x4x3xi1>
  %14 = tosa.equal %5, %7 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>) -> tensor<1x4x3xi1>
  %15 = tosa.logical_and %14, %12 : (tensor<1x4x3xi1>, tensor<1x4x3xi1>) -> tensor<1x4x3xi1>
  %16 = tosa.logical_or %13, %15 : (tensor<1x4x3xi1>, tensor<1x4x3xi1>) -> tensor<1x4x3xi1>
  %17 = tosa.select %16, %4, %6 : (tensor<1x4x3xi1>, tensor<1x4x3xf32>, tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %18 = "tosa.const"() <{values = dense<9.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %19 = tosa.add %17, %18 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>) -> tensor<1x4x3xf32>
  %20 = tosa.clamp %19 {min_val = -128.0 : f32, max_val = 127.0 : f32} : (tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %21 = tosa.cast %20 : (tensor<1x4x3xf32>) -> tensor<1x4x3xi8>
  %22 = "tosa.const"() <{values = dense<8.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %23 = tosa.mul %y, %22, %2 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x3xf32>
  %24 = tosa.clamp %23 {min_val = -127.0 : f32, max_val = 127.0 : f32} : (tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %25 = tosa.cast %24 : (tensor<1x4x3xf32>) -> tensor<1x4x3xi8>
  %26 = tosa.maximum %21, %25 : (tensor<1x4x3xi8>, tensor<1x4x3xi8>) -> tensor<1x4x3xi8>
  %27 = tosa.cast %26 : (tensor<1x4x3xi8>) -> tensor<1x4x3xf32>
  %28 = "tosa.const"() <{values = dense<-3.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %29 = tosa.sub %27, %28 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>) -> tensor<1x4x3xf32>
  %30 = "tosa.const"() <{values = dense<0.25> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %31 = tosa.mul %29, %30, %2 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x3xf32>
  %32 = tosa.const_shape {values = dense<[12]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %33 = tosa.reshape %31, %32 : (tensor<1x4x3xf32>, !tosa.shape<1>) -> tensor<12xf32>
  %34 = tosa.cast %21 : (tensor<1x4x3xi8>) -> tensor<1x4x3xi32>
  %35 = "tosa.const"() <{values = dense<9> : tensor<1x1x1xi32>}> : () -> tensor<1x1x1xi32>
  %36 = tosa.sub %34, %35 : (tensor<1x4x3xi32>, tensor<1x1x1xi32>) -> tensor<1x4x3xi32>
  %37 = tosa.cast %36 : (tensor<1x4x3xi32>) -> tensor<1x4x3xf32>
  %38 = "tosa.const"() <{values = dense<0.05> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %39 = tosa.mul %37, %38, %2 : (tensor<1x4x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x3xf32>
  return %33, %39 : tensor<12xf32>, tensor<1x4x3xf32>
}

// SAID-NEXT: argument 0 of @unsigned is now tensor<?x4xi8>, read as unsigned, with scale 0.25 and zero point 128
// SAID-NEXT: result 0 of @unsigned is now tensor<?x4xi8>, read as unsigned, with scale 0.25 and zero point 128
// CHECK-LABEL: @unsigned(
// CHECK-NEXT: return %arg0
func.func @unsigned(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tosa.const"() <{values = dense<4.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %x, %0, %1 : (tensor<?x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<?x4xf32>
  %3 = "tosa.const"() <{values = dense<128.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %4 = tosa.add %2, %3 : (tensor<?x4xf32>, tensor<1x1xf32>) -> tensor<?x4xf32>
  %5 = tosa.cast %4 : (tensor<?x4xf32>) -> tensor<?x4xi16>
  %6 = tosa.clamp %5 {min_val = 0 : i16, max_val = 255 : i16} : (tensor<?x4xi16>) -> tensor<?x4xi16>
  %7 = tosa.cast %6 : (tensor<?x4xi16>) -> tensor<?x4xi8>
  %8 = tosa.cast %7 : (tensor<?x4xi8>) -> tensor<?x4xi16>
  %9 = "tosa.const"() <{values = dense<255> : tensor<1x1xi16>}> : () -> tensor<1x1xi16>
  %10 = tosa.bitwise_and %8, %9 : (tensor<?x4xi16>, tensor<1x1xi16>) -> tensor<?x4xi16>
  %11 = tosa.cast %10 : (tensor<?x4xi16>) -> tensor<?x4xf32>
  %12 = tosa.sub %11, %3 : (tensor<?x4xf32>, tensor<1x1xf32>) -> tensor<?x4xf32>
  %13 = "tosa.const"() <{values = dense<0.25> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %14 = tosa.mul %12, %13, %1 : (tensor<?x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<?x4xf32>
  return %14 : tensor<?x4xf32>
}

// SAID-NEXT: argument 0 of @sixteen_bits is now tensor<4xi16>, with scale 0.001 and zero point 0
// SAID-NEXT: result 0 of @sixteen_bits is now tensor<4xi16>, with scale 0.5 and zero point 0
// CHECK-LABEL: @sixteen_bits(
// CHECK-NEXT: return %arg0
func.func @sixteen_bits(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tosa.const"() <{values = dense<1000.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %x, %0, %1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %3 = tosa.cast %2 : (tensor<4xf32>) -> tensor<4xi16>
  %4 = tosa.cast %3 : (tensor<4xi16>) -> tensor<4xf32>
  %5 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = tosa.mul %4, %5, %1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %6 : tensor<4xf32>
}

// %x is quantized in two ways, and %y is also used as it is.
// SAID-NOT: @stay is now
// SAID: warning: func.func: argument 0 of @stay stays a float, since not all its uses quantize it alike
// SAID: warning: func.func: result 3 of @stay stays a float, since it is not dequantized with one scale
// CHECK-LABEL: @stay(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>)
func.func @stay(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>) {
  %0 = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %x, %0, %1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %3 = tosa.cast %2 : (tensor<4xf32>) -> tensor<4xi8>
  %4 = "tosa.const"() <{values = dense<3.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %5 = tosa.mul %x, %4, %1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %6 = tosa.cast %5 : (tensor<4xf32>) -> tensor<4xi8>
  %7 = tosa.mul %y, %0, %1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %8 = tosa.cast %7 : (tensor<4xf32>) -> tensor<4xi8>
  %9 = tosa.exp %y : (tensor<4xf32>) -> tensor<4xf32>
  return %3, %6, %8, %9 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>
}
