// An expectation can point at its line in each of these ways.
// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @same_line() {
  "other.use"(%missing) : (i1) -> () // expected-error {{%missing}}
  return
}

// -----

func.func @offset() {
  // expected-error @+1 {{%missing}}
  "other.use"(%missing) : (i1) -> ()
  return
}

// -----

func.func @below() {
  // expected-error @below {{%missing}}
  "other.use"(%missing) : (i1) -> ()
  return
}

// -----

func.func @above() {
  "other.use"(%missing) : (i1) -> ()
  // expected-error @above {{%missing}}
  return
}

// -----

func.func @pattern() {
  // expected-error-re @+1 {{%mis{{s+}}ing}}
  "other.use"(%missing) : (i1) -> ()
  return
}
