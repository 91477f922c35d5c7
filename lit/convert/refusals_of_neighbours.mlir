// Other dialects have grown too, and an old release would not read what they have gained.
// RUN: not tosa-opt --output-version=17 %s 2>&1 | FileCheck %s

func.func @f(%x: tensor<?xf32>, %n: index) {
  // CHECK: error: tensor.concat: LLVM 17 does not have this op
  %0 = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  // CHECK: error: arith.addi: LLVM 17 cannot express its overflowFlags
  %1 = arith.addi %n, %n overflow<nsw> : index
  // CHECK: error: tensor.expand_shape: LLVM 17 cannot express sizes that do not follow
  %2 = tensor.expand_shape %x [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  return
}
