// Dominance, isolation, terminators and symbols.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @main() {
  // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
  "test.use"(%0) : (i32) -> ()
  // expected-note @+1 {{the value is defined here}}
  %0 = "test.def"() : () -> i32
  return
}

// -----

func.func @main() {
  // expected-note @+2 {{the value is defined here}}
  // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
  %0 = "test.self"(%0) : (i32) -> i32
  return
}

// -----

func.func @main() {
  // expected-note @+1 {{the value is defined here}}
  %0 = "test.outer"() ({
    // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
    "test.use"(%0) : (i32) -> ()
  }) : () -> i32
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
  "test.use"(%0) : (i32) -> ()
  "test.outer"() ({
    // expected-note @+1 {{the value is defined here}}
    %0 = "test.def"() : () -> i32
  }) : () -> ()
  return
}

// -----

func.func @main(%p: i1) {
  cf.cond_br %p, ^left, ^join
^left:
  // expected-note @+1 {{the value is defined here}}
  %0 = "test.def"() : () -> i32
  cf.br ^join
^join:
  // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
  "test.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @main() {
  cf.br ^join
// expected-note @+1 {{the value is defined here}}
^unreachable(%arg: i32):
  cf.br ^join
^join:
  // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
  "test.use"(%arg) : (i32) -> ()
  return
}

// -----

// expected-note @+1 {{the value is defined here}}
%0 = "test.def"() : () -> i32
"builtin.module"() ({
  // expected-error @+1 {{takes operand #0 from outside an isolated 'builtin.module'}}
  "test.use"(%0) : (i32) -> ()
}) : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{ends a block, but is not a terminator}}
  %0 = arith.constant 1 : i32
}

// -----

func.func @main() {
  // expected-error @+1 {{must be the last op of its block}}
  return
  return
}

// -----

// expected-error @+1 {{has an empty block in region #0 ('body'), which needs at least a terminator}}
func.func @main() {
  cf.br ^empty
^empty:
^last:
  return
}

// -----

// expected-error @+1 {{has a block without a terminator}}
"test.op"() ({
^empty:
^last:
  "test.end"() : () -> ()
}) : () -> ()

// -----

func.func @main() {
  // expected-error @+1 {{branches, so it must end its block}}
  "test.br"()[^next] : () -> ()
  "test.op"() : () -> ()
^next:
  return
}

// -----

"test.op"() ({
^entry:
  // expected-error @+1 {{branches to the entry block of its region}}
  "test.br"()[^entry] : () -> ()
}) : () -> ()

// -----

// expected-note @+1 {{it is first defined here}}
func.func private @f()
// expected-error @+1 {{redefines the symbol @f}}
func.func private @f()

// -----

func.func @main() {
  // expected-error @+1 {{must sit directly in a symbol table, such as a module}}
  func.func private @inner()
  return
}

// -----

// expected-error @+1 {{must be "public", "private" or "nested", not "secret"}}
"func.func"() <{function_type = () -> (), sym_name = "f", sym_visibility = "secret"}> ({}) : () -> ()

// -----

// expected-error @+1 {{takes no type on its name}}
"func.func"() <{function_type = () -> (), sym_name = "f" : i32, sym_visibility = "private"}> ({}) : () -> ()

// -----

func.func private @outer()
module {
  func.func @f() {
    // expected-error @+1 {{refers to @outer, but its module has no such function}}
    call @outer() : () -> ()
    return
  }
}

// -----

// expected-error @+1 {{needs a dialect prefix on its attribute 'plain'}}
module attributes {plain} {}

// -----

// expected-error @+1 {{needs 1 region, but has 0}}
"builtin.module"() : () -> ()

// -----

// expected-error @+1 {{needs exactly one block in region #0 ('body')}}
"builtin.module"() ({
^one:
^two:
}) : () -> ()

// -----

// expected-error @+1 {{takes no arguments in region #0 ('body')}}
"builtin.module"() ({
^entry(%arg: i32):
}) : () -> ()

// -----

// expected-error @+1 {{needs at least 1 result, but has 0}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

func.func @first() -> i32 {
  // expected-error @+1 {{needs as many operands (0) as function results (1)}}
  return
}
func.func @second() -> i32 {
  // expected-error @+1 {{needs as many operands (0) as function results (1)}}
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
  "test.use"(%0) : (i32) -> () loc("node")
  // expected-note @+1 {{the value is defined here}}
  %0 = "test.def"() : () -> i32 loc(unknown)
  return
}
