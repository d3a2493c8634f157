// RUN: holm-opt %s --tf-remove-unused-while-results --explain --mlir-pass-statistics 2>&1 > %t \
// RUN:   | grep -E 'remark|\(S\)' | FileCheck %s
// RUN: holm-opt %s --tf-remove-unused-while-results | cmp - %t

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK: loop: remark: value #0 stays: it feeds 'tf.IsFinite' named "test", then the predicate of 'tf.WhileRegion' named "loop" [
// CHECK-NEXT: value #1 stays: it feeds a result of @main [
// CHECK-NEXT: value #2 stays: it feeds 'tf.AssignVariableOp' named "save", which writes the resource "v" [
// CHECK-NEXT: value #3 stays: it feeds 'tf.Neg' named "a", then 'tf.Neg' named "b", then 'tf.Neg' named "c", then 'tf.Neg' named "d", then 2 more, then a result of @main [
// CHECK-NEXT: value #4 stays: it feeds value #0 of 'tf.WhileRegion' named "loop", then 'tf.IsFinite' named "test", then the predicate
// CHECK-NEXT: value #5 is removed: it never changes
// CHECK-NEXT: value #6 is removed: no result, predicate or effect depends on it
func.func @main(%x: !f, %y: !f) -> !f {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %r:7 = "tf.WhileRegion"(%x, %x, %x, %x, %y, %x, %x) ({
  ^bb0(%tested: !f, %returned: !f, %saved: !f, %far: !f, %passed: !f, %same: !f, %dead: !f):
    %go = "tf.IsFinite"(%tested) : (!f) -> tensor<i1> loc("test")
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%tested: !f, %returned: !f, %saved: !f, %far: !f, %passed: !f, %same: !f, %dead: !f):
    "tf.AssignVariableOp"(%v, %saved) : (!v, !f) -> () loc("save")
    %a = "tf.Neg"(%far) : (!f) -> !f loc("a")
    %b = "tf.Neg"(%a) : (!f) -> !f loc("b")
    %c = "tf.Neg"(%b) : (!f) -> !f loc("c")
    %d = "tf.Neg"(%c) : (!f) -> !f loc("d")
    %e = "tf.Neg"(%d) : (!f) -> !f
    %next = "tf.Sin"(%same) : (!f) -> !f
    %idle = "tf.Sin"(%dead) : (!f) -> !f
    "tf.Yield"(%passed, %e, %next, %next, %next, %same, %idle) : (!f, !f, !f, !f, !f, !f, !f) -> ()
  }) {is_stateless = false} : (!f, !f, !f, !f, !f, !f, !f) -> (!f, !f, !f, !f, !f, !f, !f) loc("loop")
  return %r#1 : !f
}

// CHECK-NEXT: explain.mlir:[[@LINE+2]]:8: remark: this loop is left alone
func.func @functional(%x: tensor<i1>) -> tensor<i1> {
  %r = "tf.While"(%x) {cond = @functional, body = @functional, is_stateless = true} : (tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}

// CHECK-NEXT: (S) 2 values-removed
// CHECK: (S) 5 values-kept
