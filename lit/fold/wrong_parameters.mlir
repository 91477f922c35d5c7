// A parameter that its op would reject stays unknown, since the op may never run.
// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s
// RUN: tosa-opt --tosa-infer-shapes=fold-shape-expressions %s | FileCheck %s
// RUN: tosa-opt --inline %s | FileCheck %s
// RUN: not tosa-opt --output-version=21 %s 2>&1 | FileCheck %s --check-prefix=OLD --implicit-check-not='result of'

// CHECK-LABEL: @computed
// CHECK: tosa.add_shape
// OLD: error: tosa.reshape: 6 elements do not fill the shape [4]
func.func @computed(%x: tensor<6xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.add_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %2 = tosa.reshape %x, %1 : (tensor<6xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// CHECK-LABEL: @passed
// CHECK: call @negate
func.func @passed(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = call @negate(%x, %0) : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

func.func private @negate(%x: tensor<2xf32>, %zero: tensor<1xf32>) -> tensor<2xf32> {
  %0 = tosa.negate %x, %zero, %zero : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @returned
// CHECK: call @one
func.func @returned(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = call @one() : () -> tensor<1xf32>
  %1 = tosa.negate %x, %0, %0 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

func.func private @one() -> tensor<1xf32> {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
