// RUN: tosa-opt --split-input-file --target=ethos-u85 --emit-text --check-equivalence %s | FileCheck %s

// A result of a region needs an op that writes it.
// CHECK-LABEL: @main
// CHECK: %[[COPY:.*]] = tosa.identity
// CHECK-NEXT: tosa.yield %[[COPY]]
func.func @main(%c: tensor<i1>, %a: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<4xi8> {
    %1 = tosa.bitwise_not %a : (tensor<4xi8>) -> tensor<4xi8>
    tosa.yield %1 : tensor<4xi8>
  } else {
    tosa.yield %a : tensor<4xi8>
  }
  return %0 : tensor<4xi8>
}

// -----

// A fully connected layer of more than 65536 inputs.
// CHECK-LABEL: @main
// CHECK: tosa.conv2d {{.*}} : (tensor<1x1x3x23335xi8>, tensor<1x1x3x23335xi8>
func.func @main(%x: tensor<1x1x1x70005xi8>, %w: tensor<1x1x1x70005xi8>) -> tensor<1x1x1x1xi32> {
  %b = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x70005xi8>, tensor<1x1x1x70005xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}
