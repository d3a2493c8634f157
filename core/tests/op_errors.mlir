// Ops, values and blocks that the parser refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @+1 {{expected an op, but found '42'}}
42

// -----

// expected-error @+1 {{this string does not end on its line}}
"test.op

// -----

// expected-error @+1 {{an op needs a name, without a NUL in it}}
""() : () -> ()

// -----

// expected-error @+1 {{an op needs a name, without a NUL in it}}
"test.\00"() : () -> ()

// -----

// expected-error @+1 {{has no custom form; write it as "test.op"(...) : (...) -> (...)}}
test.op

// -----

// expected-error @+1 {{expected a function type such as () -> ()}}
"test.op"() : i32

// -----

// expected-error @+1 {{has 0 operands, but its type lists 1}}
"test.op"() : (i32) -> ()

// -----

// expected-error @+1 {{the attribute 'a' is given twice}}
"test.op"() <{a = 1}> {a = 2} : () -> ()

// -----

// expected-error @+1 {{the value %missing is not defined here}}
"test.op"(%missing) : (i32) -> ()

// -----

// expected-error @+1 {{1 results are named here, but 'test.op' has 0}}
%0 = "test.op"() : () -> ()

// -----

// expected-error @+1 {{this number of results is out of range}}
%0:0 = "test.op"() : () -> ()

// -----

// expected-note @+1 {{it is first defined here}}
%0 = "test.op"() : () -> i32
// expected-error @+1 {{%0 is already defined}}
%0 = "test.op"() : () -> i32

// -----

%0 = "test.op"() : () -> i32
// expected-error @+1 {{%0 is used as f32, but its type is i32}}
"test.op"(%0) : (f32) -> ()

// -----

// expected-error @+1 {{%0 is used as f32, but its type is i32}}
"test.op"(%0) : (f32) -> ()
%0 = "test.op"() : () -> i32

// -----

%0:2 = "test.op"() : () -> (i32, i32)
// expected-error @+1 {{%0 has no value #2; it stands for 2}}
"test.op"(%0#2) : (i32) -> ()

// -----

// expected-error @+1 {{expected a result number after '#'}}
"test.op"(%0#last) : (i32) -> ()

// -----

"test.op"() ({
  %0 = "test.op"() : () -> i32
}) : () -> ()
// expected-error @+1 {{the value %0 is not defined here}}
"test.op"(%0) : (i32) -> ()

// -----

%0 = "test.op"() : () -> i32
module {
  // expected-error @+1 {{the value %0 is not defined here}}
  "test.op"(%0) : (i32) -> ()
}

// -----

"test.op"() ({
  // expected-error @+1 {{this region has no block ^missing}}
  "test.br"()[^missing] : () -> ()
}) : () -> ()

// -----

"test.op"() ({
^twice:
// expected-error @+1 {{^twice is already defined}}
^twice:
}) : () -> ()

// -----

"test.op"() ({
// expected-note @+2 {{it is first defined here}}
// expected-error @+1 {{%a is already defined}}
^entry(%a: i32, %a: i32):
}) : () -> ()
