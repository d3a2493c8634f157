// Without --allow-unregistered-dialect, each name needs a plugin.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{no plugin provides the dialect 'test' of this op}}
"test.op"() : () -> ()

// -----

// expected-error @+1 {{no plugin provides the dialect 'test' of this type}}
func.func private @f(!test.type)

// -----

// expected-error @+1 {{no plugin provides the dialect 'test' of this attribute}}
module attributes {test.a = #test.attr} {}

// -----

// expected-error @+1 {{the dialect 'func' has no op 'func.cal'; did you mean 'func.call'?}}
"func.cal"() : () -> ()
