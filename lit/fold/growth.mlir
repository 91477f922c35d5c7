// A result may outgrow what it frees only up to 64 KiB, or by `max-growth`.
// RUN: tosa-opt --tosa-layerwise-constant-fold --mlir-elide-elementsattrs-if-larger=2 %s | FileCheck %s --check-prefixes=CHECK,STAYS
// RUN: tosa-opt --tosa-layerwise-constant-fold=max-growth=65535 --mlir-elide-elementsattrs-if-larger=2 %s | FileCheck %s --check-prefixes=CHECK,STAYS
// RUN: tosa-opt --tosa-layerwise-constant-fold=max-growth=65536 --mlir-elide-elementsattrs-if-larger=2 %s | FileCheck %s --check-prefixes=CHECK,FOLDS

// CHECK-LABEL: @at_the_limit
// CHECK-NEXT: tosa.const{{.*}}tensor<65536xi8>
// CHECK-NEXT: return
func.func @at_the_limit() -> tensor<65536xi8> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.const_shape {values = dense<32768> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.tile %0, %1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<65536xi8>
  return %2 : tensor<65536xi8>
}

// CHECK-LABEL: @past_the_limit
// STAYS: tosa.tile
// FOLDS-NEXT: tosa.const{{.*}}tensor<65538xi8>
// FOLDS-NEXT: return
func.func @past_the_limit() -> tensor<65538xi8> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.const_shape {values = dense<32769> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.tile %0, %1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<65538xi8>
  return %2 : tensor<65538xi8>
}

// CHECK-LABEL: @a_splat_stores_one_element
// CHECK-NEXT: dense<3> : tensor<2000000000xi8>
// CHECK-NEXT: return
func.func @a_splat_stores_one_element() -> tensor<2000000000xi8> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.const_shape {values = dense<1000000000> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.tile %0, %1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<2000000000xi8>
  return %2 : tensor<2000000000xi8>
}
