// Data must fit its type.
// RUN: tosa-opt --split-input-file --verify-diagnostics=lines %s

// expected-error @+1 {{too many elements}}
"other.op"() {a = dense<[1, 2, 3]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{ragged}}
"other.op"() {a = dense<[[1, 2], [3]]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @+1 {{out of range}}
"other.op"() {a = dense<256> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{negative}}
"other.op"() {a = dense<-1> : tensor<2xui8>} : () -> ()

// -----

// expected-error @+1 {{not an integer}}
"other.op"() {a = dense<1.5> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{not a float}}
"other.op"() {a = dense<1> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{not static}}
"other.op"() {a = dense<1> : tensor<?xi32>} : () -> ()

// -----

// expected-error @+1 {{wrong length}}
"other.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()

// -----

// expected-error @+1 {{not hex}}
"other.op"() {a = dense<"0x0G"> : tensor<1xi8>} : () -> ()

// -----

// expected-error @+1 {{too many bits}}
"other.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @+1 {{unknown escape}}
"other.op"() {a = "\q"} : () -> ()

// -----

// expected-error @+1 {{undefined alias}}
"other.op"() {a = #missing} : () -> ()

// -----

// expected-error @+1 {{repeated name}}
"other.op"() {a = 1, a = 2} : () -> ()
