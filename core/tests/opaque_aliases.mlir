// RUN: holm-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// Looking for the definition of an alias passes over what only seems to be one.
// CHECK: "test.a"() : () -> () loc("here")
// CHECK: {a = #other.table<#here = _>}
"test.a"() : () -> () loc(#here)
"test.b"() {a = #other.table<#here = _>} : () -> ()
#here = loc("here")
