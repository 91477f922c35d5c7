// The module around a later chunk is located where its marker ends.
// RUN: tosa-opt --split-input-file --mlir-print-debuginfo %s | FileCheck %s

// CHECK: split_locations.mlir":0:0)
// CHECK: split_locations.mlir":6:9)
// -----
