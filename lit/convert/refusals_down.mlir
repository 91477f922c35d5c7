// What the target cannot express is an error at that op.
// RUN: not tosa-opt --output-version=19 --split-input-file %s 2>&1 | FileCheck %s

func.func @nan_mode(%x: tensor<2xf32>) -> tensor<2xf32> {
  // CHECK: :6:8: error: tosa.maximum: LLVM 19 cannot express nan_mode = "IGNORE"
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK: error: tosa.mul: LLVM 19 needs a constant for its shift
func.func @shift(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi32> {
  %0 = tosa.mul %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK: error: tosa.dim: LLVM 19 does not have this op
func.func @dim(%x: tensor<?xf32>) {
  %0 = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  return
}

// -----

// CHECK: error: func.func: LLVM 19 cannot read f4E2M1FN
func.func private @type(tensor<2xf4E2M1FN>)
