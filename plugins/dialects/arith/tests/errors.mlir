// What the arith dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{needs a number or a tensor constant}}
%0 = arith.constant "text"

// -----

// expected-error @+1 {{needs a number or a tensor constant}}
%0 = arith.constant [1, 2]

// -----

// expected-error @+1 {{needs a number or a tensor constant of type i64}}
%0 = "arith.constant"() <{value = 1 : i32}> : () -> i64

// -----

// expected-error @+1 {{needs the attribute 'value', of kind any}}
%0 = "arith.constant"() : () -> i64

// -----

// expected-error @+1 {{takes only signless integers}}
%0 = arith.constant 1 : ui8

// -----

func.func @main(%n: i32) {
  // expected-error @+1 {{needs one type of floats for its operands and result}}
  %0 = arith.addf %n, %n : i32
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %0 = arith.mulf %x : f32
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{needs one type of floats for its operands and result}}
  %0 = "arith.subf"(%x, %x) : (f32, f32) -> f64
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{expected a flag such as none, nnan or fast}}
  %0 = arith.divf %x, %x fastmath<> : f32
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{expected a flag such as none, nnan or fast}}
  %0 = arith.divf %x, %x fastmath<quick> : f32
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{needs its attribute 'fastmath' to be of kind #arith.fastmath, not 1 : i64}}
  %0 = "arith.addf"(%x, %x) <{fastmath = 1}> : (f32, f32) -> f32
  return
}

// -----

// expected-error @+1 {{the dialect 'arith' has no attribute 'slowmath'}}
module attributes {a.b = #arith.slowmath<none>} {}
