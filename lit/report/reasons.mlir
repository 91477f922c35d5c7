// --report compares the module before and after, and says why each constant op stays.
// RUN: tosa-opt --tosa-layerwise-constant-fold --report %s -o %t 2>&1 | FileCheck %s

// CHECK: before after change
// CHECK: tosa.reciprocal 1 0 -1
// CHECK: all ops
// CHECK-NEXT: constant bytes
// CHECK: 6 constant ops left

func.func @folds() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-NEXT: tosa.tile stays: growth: {{.*}} 99998 bytes more than it frees; max-growth=99998 would fold it
func.func @growth() -> tensor<100000xi8> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.const_shape {values = dense<50000> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.tile %0, %1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<100000xi8>
  return %2 : tensor<100000xi8>
}

// CHECK-NEXT: tosa.abs stays: an operand has no data
func.func @no_data() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.abs %0 : (tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-NEXT: tosa.intdiv stays: the result is unpredictable: a divisor is zero; no option would fold it
// CHECK-NEXT: tosa.abs stays: a shared operand would stay beside the result; max-growth=8 would fold it
// CHECK-NEXT: tosa.add stays: it uses the result of a constant op that stays; no option would fold it
func.func @failing_group() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = tosa.intdiv %0, %1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %3 = tosa.abs %0 : (tensor<2xi32>) -> tensor<2xi32>
  %4 = tosa.add %2, %3 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %4 : tensor<2xi32>
}

// CHECK-NEXT: tosa.reduce_sum stays: a shared operand {{.*}}; aggressive-reduce-constant would fold it
func.func @shared_reduction(%a0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  %2 = tosa.add %a0, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %3 = tosa.add %2, %1 : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}
