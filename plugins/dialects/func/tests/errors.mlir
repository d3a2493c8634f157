// What the func dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{has no body, so it must be private}}
func.func @f()

// -----

// expected-error @+1 {{has an empty body; a declaration takes no braces}}
func.func @f() {}

// -----

// expected-error @+1 {{expected a value such as %name, but found 'i32'}}
func.func private @f(%a: i32, i32)

// -----

func.func @f(%a: i32) {
// expected-error @+1 {{the entry block has its arguments already, and takes no label}}
^entry:
  return
}

// -----

// expected-error @+1 {{needs as many block arguments (0) as inputs (1)}}
func.func @f(i32) {
  return
}

// -----

// expected-error @+1 {{has block arguments and inputs that disagree at #0: f32 and i32}}
func.func @f(i32) {
^entry(%a: f32):
  return
}

// -----

// expected-error @+1 {{needs a dialect prefix on 'plain' in its arg_attrs}}
func.func private @f(i32 {plain})

// -----

// expected-error @+1 {{needs a dialect prefix on 'plain' in its res_attrs}}
func.func private @f() -> (i32 {plain})

// -----

// expected-error @+1 {{needs 1 dictionaries in 'arg_attrs', but has 0}}
func.func private @f(i32) attributes {arg_attrs = []}

// -----

// expected-error @+1 {{the attribute 'sym_name' is given twice}}
func.func private @f() attributes {sym_name = "g"}

// -----

// expected-error @+1 {{needs a function type, not i32}}
"func.func"() <{function_type = i32, sym_name = "f"}> ({}) : () -> ()

// -----

func.func @f() -> i32 {
  // expected-error @+1 {{needs as many operands (0) as function results (1)}}
  return
}

// -----

func.func @f(%a: f32) -> i32 {
  // expected-error @+1 {{has operands and function results that disagree at #0: f32 and i32}}
  return %a : f32
}

// -----

// expected-error @+1 {{must sit directly in: func.func}}
func.return

// -----

func.func @main() {
  // expected-error @+1 {{refers to @missing, but its module has no such function}}
  call @missing() : () -> ()
  return
}

// -----

module @inner {}
func.func @main() {
  // expected-error @+1 {{refers to @inner, but its module has no such function}}
  call @inner() : () -> ()
  return
}

// -----

func.func private @g(i32)
func.func @main() {
  // expected-error @+1 {{needs as many arguments (0) as callee inputs (1)}}
  call @g() : () -> ()
  return
}

// -----

func.func private @g(i32)
func.func @main(%x: f32) {
  // expected-error @+1 {{has arguments and callee inputs that disagree at #0: f32 and i32}}
  call @g(%x) : (f32) -> ()
  return
}

// -----

func.func private @g()
func.func @main() {
  // expected-error @+1 {{needs as many results (1) as callee results (0)}}
  %0 = call @g() : () -> i32
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs a function type, not i32}}
  call @main() : i32
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs its attribute 'callee' to be of kind flat_symbol, not @a::@b}}
  "func.call"() <{callee = @a::@b}> : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{refers to @missing, but its module has no such function}}
  %0 = constant @missing : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs the type of its function, () -> ()}}
  %0 = constant @main : () -> i32
  return
}

// -----

func.func @main(%n: i32) {
  // expected-error @+1 {{needs a function as its first operand}}
  "func.call_indirect"(%n) : (i32) -> ()
  return
}

// -----

func.func @main() {
  %0 = constant @main : () -> ()
  // expected-error @+1 {{needs as many arguments (1) as callee inputs (0)}}
  "func.call_indirect"(%0, %0) : (() -> (), () -> ()) -> ()
  return
}
