// A quantized type has scales that its floats can hold, in the shape that its axes need.
// RUN: not tosa-opt --split-input-file --input-version=22 %s 2>&1 | FileCheck %s

// CHECK: error: a scale must be a positive number that f16
!q = !quant.uniform<i8:f16, 1.0e9>

// -----

// CHECK: error: expected one scale
!q = !quant.uniform<i8:f32, {0.5, 0.25}>

// -----

// CHECK: error: these lists of scales
!q = !quant.uniform<i8:f32:{0:1, 1:4}, {{0.5}, {0.5, 0.25}}>

// -----

// CHECK: error: {{.*}} is not a range
!q = !quant.calibrated<f32<2.0:1.0>>
