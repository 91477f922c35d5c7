// The attached target is the one that is checked: the 1.1 draft has i64 and dynamic sizes.
// RUN: tosa-opt --tosa-attach-target='specification_version=1.1.draft profiles=pro_int extensions=int64' --tosa-validate=strict-op-spec-alignment %s | FileCheck %s

// CHECK: #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int], extensions = [int64]>
func.func @f(%a: tensor<?xi64>) -> tensor<?xi64> {
  %0 = tosa.abs %a : (tensor<?xi64>) -> tensor<?xi64>
  return %0 : tensor<?xi64>
}
