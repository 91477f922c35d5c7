// An error in a .tosa file names the tensor, since an offset tells the user little.
// RUN: tosa-opt --emit-tosa %s -o %t
// RUN: not tosa-opt --tosa-validate="profile=pro_int strict-op-spec-alignment" %t 2>&1 | FileCheck %s

// CHECK: byte {{[0-9]+}}: error: tosa.exp
// CHECK-NEXT: note: the op comes from `layer/exp`
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32> loc("layer/exp")
  %1 = tosa.abs %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
