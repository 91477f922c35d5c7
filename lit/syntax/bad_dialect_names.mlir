// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{a dialect's name is a letter}}
func.func private @empty(!.name<i8>)

// -----

// expected-error @+1 {{a dialect's name is a letter}}
func.func private @hyphen() attributes {d.a = #a-b.c}
