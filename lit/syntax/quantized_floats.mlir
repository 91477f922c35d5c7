// From LLVM 24 on, a quantized type may be stored as a narrow float.
// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --emit-bytecode %s -o %t
// RUN: tosa-opt %t | FileCheck %s
// RUN: not tosa-opt --output-version=22 %s 2>&1 | FileCheck %s --check-prefix=OLD

// OLD: LLVM 22 cannot read quantized types that are stored as floats

// CHECK:      !quant.uniform<f8E4M3FN<-100:100>:f32, 5.000000e-01>
// CHECK-SAME: !quant.uniform<f4E2M1FN:f32, 5.000000e-01>
// CHECK-SAME: !quant.uniform<f8E5M2:f32, 5.000000e-01:3>
func.func private @f(
  tensor<2x!quant.uniform<f8E4M3FN<-100:100>:f32, 0.5>>,
  tensor<2x!quant.uniform<f4E2M1FN<-6:6>:f32, 0.5>>,
  tensor<2x!quant.uniform<f8E5M2:f32, 0.5:3>>)
