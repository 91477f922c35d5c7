// RUN: tosa-opt --tosa-downgrade-1-1-to-1-0 --split-input-file %s | FileCheck %s
// RUN: tosa-opt --tosa-downgrade-1-1-to-1-0 --split-input-file %s -o /dev/null 2>&1 | FileCheck --check-prefix=WARN %s

// A module of which nothing stays declares TOSA 1.0.

// CHECK: specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]
// CHECK-NOT: input_unsigned(true)
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = [shape, bf16]>} {
  func.func @main(%x: tensor<2xi32>) -> tensor<2xf16> {
    %0 = tosa.cast %x input_unsigned(true) : (tensor<2xi32>) -> tensor<2xf16>
    return %0 : tensor<2xf16>
  }
}

// -----

// CHECK: specification_version = "1.1.draft"
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = []>} {
  func.func @main(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
    // WARN: :[[@LINE+2]]:10: warning: cannot be downgraded to TOSA 1.0: tosa.reverse: needs static sizes
    // WARN: note: --tosa-set-input-shapes
    %0 = tosa.reverse %x axis(0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
    return %0 : tensor<?x3xf32>
  }
}
