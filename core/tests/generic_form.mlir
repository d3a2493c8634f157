// The generic form numbers all values in one sequence, the last region first.
//
// RUN: holm-opt %s --mlir-print-op-generic | FileCheck %s

// CHECK:      "builtin.module"() ({
// CHECK-NEXT:   "func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
// CHECK-NEXT:   ^bb0(%arg1: i32):
// CHECK-NEXT:     %1 = "arith.constant"() <{value = 1 : i32}> {tf.note} : () -> i32
// CHECK-NEXT:     "func.return"() : () -> ()
// CHECK-NEXT:   }) {tf.note} : () -> ()
func.func @f(%x: i32) attributes {tf.note} {
  %one = arith.constant {tf.note} 1 : i32
  return
}

// CHECK:      ^bb0(%arg0: i32):
// CHECK-NEXT:   %0 = "arith.constant"()
func.func @g(%x: i32) {
  %two = arith.constant 2 : i32
  return
}
