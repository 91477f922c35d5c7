// What mlir-opt dumps reads back, and braces hold a value together.
// RUN: tosa-opt -p 'builtin.module(canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true})' %s
// RUN: tosa-opt -p 'builtin.module(inline{default-pipeline=canonicalize inlining-threshold=4294967295 max-iterations=4 })' %s
// RUN: tosa-opt --inline='default-pipeline=canonicalize{top-down=false max-iterations=1}' %s

// A limit that would not be kept is refused.
// RUN: not tosa-opt --canonicalize=max-num-rewrites=1 %s 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: `max-num-rewrites` must be -1

// RUN: tosa-opt --tosa-attach-target='profiles=pro_int profiles=pro_fp level=none level=8k' %s | FileCheck %s --check-prefix=REPEAT
// REPEAT: level = "8k", profiles = [pro_int, pro_fp]

// RUN: tosa-opt --canonicalize=max-iterations=2 --tosa-infer-shapes -p 'any(func.func(cse,cse))' --dump-pass-pipeline %s 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP:      Pass Manager with 3 passes:
// DUMP-NEXT: builtin.module(
// DUMP-NEXT:   canonicalize{max-iterations=2},
// DUMP-NEXT:   func.func(
// DUMP-NEXT:     tosa-infer-shapes
// DUMP-NEXT:   ),
// DUMP-NEXT:   func.func(
// DUMP-NEXT:     cse,
// DUMP-NEXT:     cse
// DUMP-NEXT:   )
// DUMP-NEXT: )

// RUN: tosa-opt --list-passes | FileCheck %s --check-prefix=LIST
// LIST:      Passes:
// LIST-NEXT:   --canonicalize - Simplify
// LIST:        --tosa-validate
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
