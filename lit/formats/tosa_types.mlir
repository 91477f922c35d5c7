// RUN: tosa-opt --emit-tosa %s -o %t
// RUN: tosa-opt %t | FileCheck %s

// CHECK: tosa.fbs_version = "1.1.0d"
// CHECK: %arg0: tensor<?x2xi8> {{.*}} %arg1: tensor<*xf16>
// CHECK: dense<[-8, 7, 1]> : tensor<3xi4>
// CHECK: dense<-3> : tensor<11xi4>
// CHECK: dense<[1, -140737488355328]> : tensor<2xi48>
// CHECK: dense<[true, false, true]> : tensor<3xi1>
// CHECK: dense<[1.000000e+00, -2.000000e+00, 3.000000e+00, 1.250000e-01, 7.500000e+00]> : tensor<5xf6E2M3FN>
// CHECK: dense<"0x05"> : tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.000000e+00}>>
// CHECK: dense<1.500000e+00> : tensor<1000xbf16>
// CHECK: tosa.cast %arg0 input_unsigned(true)
!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
func.func @main(%x: tensor<?x2xi8>, %unranked: tensor<*xf16>) {
  %0 = tosa.const values(dense<[-8, 7, 1]> : tensor<3xi4>) : () -> tensor<3xi4>
  %1 = tosa.const values(dense<-3> : tensor<11xi4>) : () -> tensor<11xi4>
  %2 = tosa.const values(dense<[1, -140737488355328]> : tensor<2xi48>) : () -> tensor<2xi48>
  %3 = tosa.const values(dense<[true, false, true]> : tensor<3xi1>) : () -> tensor<3xi1>
  %4 = tosa.const values(dense<[1.0, -2.0, 3.0, 0.125, 7.5]> : tensor<5xf6E2M3FN>) : () -> tensor<5xf6E2M3FN>
  %5 = tosa.const values(dense<"0x05"> : tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.0}>>) : () -> tensor<32x!fp4>
  %6 = tosa.const values(dense<1.5> : tensor<1000xbf16>) : () -> tensor<1000xbf16>
  %7 = tosa.cast %x input_unsigned(true) : (tensor<?x2xi8>) -> tensor<?x2xi32>
  return
}
