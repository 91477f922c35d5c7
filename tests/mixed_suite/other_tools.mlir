// RUN: torch-mlir-opt --version | FileCheck %s --check-prefix=WHO
// RUN: mlir-opt-custom --version | FileCheck %s --check-prefix=WHO
// RUN: iree-opt --version | FileCheck %s --check-prefix=WHO
// RUN: mlir-opt %s | torch-mlir-opt --cse | iree-opt --cse | FileCheck %s

// WHO: LLVM version
// CHECK: tosa.abs
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
