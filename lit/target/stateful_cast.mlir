// TARGET: tosa-1.0 mend
// TARGET: iree mend --tosa-set-input-shapes
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s --implicit-check-not=cast

// As the TFLite converter writes a stateful LSTM. The cast only refines a shape.
// CHECK: %[[SUM:.*]] = tosa.add
// CHECK-NEXT: tosa.variable_write @state, %[[SUM]]
module {
  tosa.variable @state = dense<0.0> : tensor<1x4xf32>
  func.func @main(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
    %0 = tosa.variable_read @state : tensor<1x4xf32>
    %1 = tosa.add %x, %0 : (tensor<?x4xf32>, tensor<1x4xf32>) -> tensor<?x4xf32>
    %2 = builtin.unrealized_conversion_cast %1 : tensor<?x4xf32> to tensor<1x4xf32>
    tosa.variable_write @state, %2 : tensor<1x4xf32>
    return %1 : tensor<?x4xf32>
  }
}
