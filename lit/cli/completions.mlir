// Completions know the passes too.
// RUN: tosa-opt --completions bash | FileCheck %s

// CHECK: --tosa-layerwise-constant-fold
// CHECK: complete -F {{.*}} tosa-opt
