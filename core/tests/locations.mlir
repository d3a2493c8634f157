// Locations print as aliases, or in place with --mlir-print-local-scope.
//
// RUN: holm-opt %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not='loc('
// RUN: holm-opt %s --mlir-print-debuginfo -o %t
// RUN: FileCheck %s --check-prefix=ALIAS <%t
// RUN: holm-opt %t --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// PLAIN: func.func @f(%arg0: i32) {

// An argument's alias must come first. That of an op may follow the module.
// ALIAS: #[[ARG:loc[0-9]*]] = loc("argument")
// ALIAS: func.func @f(%arg0: i32 loc("argument"))
// ALIAS: "tf.Name"() : () -> () loc(#[[NAME:loc[0-9]*]])
// ALIAS: #[[FILE:loc[0-9]*]] = loc("model.py":3:4)
// ALIAS: #[[NAME]] = loc("node"(#[[FILE]]))

// CHECK: func.func @f(%arg0: i32 loc("argument"))
func.func @f(%x: i32 loc("argument")) {
  // CHECK-NEXT: loc("{{.*}}locations.mlir":[[@LINE+1]]:8)
  %0 = "tf.Implicit"() : () -> i32
  // CHECK-NEXT: loc(unknown)
  "tf.Unknown"() : () -> () loc(unknown)
  // CHECK-NEXT: loc("node"("model.py":3:4))
  "tf.Name"() : () -> () loc("node"(#defined_later))
  // CHECK-NEXT: loc("a":1:2 to :9)
  "tf.Columns"() : () -> () loc("a":1:2 to 1:9)
  // CHECK-NEXT: loc("a":1:2 to 3:4)
  "tf.Lines"() : () -> () loc("a":1:2 to 3:4)
  // CHECK-NEXT: loc(callsite("callee" at "caller"))
  "tf.CallSite"() : () -> () loc(callsite("callee" at "caller"))
  // CHECK-NEXT: loc(fused["a", "b"])
  "tf.Fused"() : () -> () loc(fused["a", unknown, fused["b", "a"]])
  // CHECK-NEXT: loc(fused<"why">["a"])
  "tf.Metadata"() : () -> () loc(fused<"why">["a"])
  return
}

#defined_later = loc("model.py":3:4)
