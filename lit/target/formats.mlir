// A target chooses the release and the format, unless a flag does.
// RUN: tosa-opt --target=iree %s | FileCheck %s --check-prefix=IREE
// RUN: tosa-opt --target=ethos-u %s -o %t
// RUN: tosa-opt %t | FileCheck %s --check-prefix=GRAPH
// RUN: tosa-opt --target=tosa-1.0 --output-version=19 %s | FileCheck %s --check-prefix=OLD
// RUN: tosa-opt --target=tosa-1.0 --emit-text %s | FileCheck %s --check-prefix=TEXT
// RUN: tosa-opt --target=ethos-u --tosa-set-input-shapes=batch=4 --emit-text %s | FileCheck %s --check-prefix=LAST

// IREE: @main(%arg0: tensor<?x2x3xi8>)
// IREE-NEXT: values(dense<[-1, 6]>
// GRAPH: tosa.fbs_version = "1.0.0"
// GRAPH: dense<[1, 6]>
// OLD: new_shape = array<i64: 1, 6>
// TEXT: values(dense<[1, 6]>
// LAST: values(dense<[4, 6]>
func.func @main(%x: tensor<?x2x3xi8>) -> tensor<?x6xi8> {
  %shape = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x2x3xi8>, !tosa.shape<2>) -> tensor<?x6xi8>
  return %0 : tensor<?x6xi8>
}
