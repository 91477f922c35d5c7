// Values, blocks and symbols are defined once, before their uses, and keep their types.
// RUN: tosa-opt --split-input-file --verify-diagnostics=lines %s

func.func @undefined() -> i32 {
  // expected-error @+1 {{undefined}}
  return %x : i32
}

// -----

func.func @twice(%x: i32) {
  // expected-error @+1 {{defined twice}}
  %x = "other.op"() : () -> i32
  return
}

// -----

func.func @other_type(%x: i32) {
  // expected-error @+1 {{another type}}
  "other.op"(%x) : (i8) -> ()
  return
}

// -----

func.func @too_early() {
  // expected-error @+1 {{not dominated}}
  "other.use"(%x) : (i32) -> ()
  %x = "other.op"() : () -> i32
  return
}

// -----

func.func @result_number() {
  %x:2 = "other.op"() : () -> (i1, i1)
  // expected-error @+1 {{no such result}}
  "other.use"(%x#2) : (i1) -> ()
  return
}

// -----

func.func @no_block() {
  // expected-error @+1 {{undefined block}}
  "other.jump"()[^missing] : () -> ()
}

// -----

func.func @return_type(%x: i32) -> i8 {
  // expected-error @+1 {{another type}}
  return %x : i32
}

// -----

func.func @no_callee() {
  // expected-error @+1 {{undefined function}}
  call @missing() : () -> ()
  return
}

// -----

func.func private @same()
// expected-error @+1 {{defined twice}}
func.func private @same()

// -----

// expected-error @+1 {{expected `=`, found `#7`}}
%0#7 = "other.op"() : () -> i32
