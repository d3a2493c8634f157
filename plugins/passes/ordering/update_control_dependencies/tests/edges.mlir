// RUN: holm-opt --tf-executor-update-control-dependencies %s | FileCheck %s
// RUN: holm-opt --tf-executor-update-control-dependencies --tf-executor-update-control-dependencies %s | FileCheck %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @stale(
// CHECK: %[[WRITE:.*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: tf_executor.island wraps "tf.Sin"
// CHECK-NEXT: %[[X:.*]], %[[READ:.*]] = tf_executor.island(%[[WRITE]]) wraps
// CHECK-NEXT: tf_executor.fetch %[[X]], %[[READ]] :
func.func @stale(%v: !var, %x: !f) -> !f {
  %r = tf_executor.graph {
    %a = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
    %s, %b = tf_executor.island(%a) wraps "tf.Sin"(%x) : (!f) -> !f
    %y, %c = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !f
    tf_executor.fetch %y, %b : !f, !tf_executor.control
  }
  return %r : !f
}

// The write waits for each read that matters, and the branches not for each other.
// CHECK-LABEL: @reads_before_a_group(
// CHECK: %[[FIRST:[a-z_0-9]*]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: {unused}
// CHECK-NEXT: %[[LAST:[a-z_0-9]*]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: island(%[[FIRST]], %[[LAST]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: island(%[[FIRST]], %[[LAST]]) wraps "tf.Beep"
func.func @reads_before_a_group(%v: !var, %x: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !f
    %u, %cu = tf_executor.island wraps "tf.ReadVariableOp"(%v) {unused} : (!var) -> !f
    %b, %cb = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !f
    %c = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) {_parallel_execution_ids = "p0:0"} : (!var, !f) -> ()
    %d = tf_executor.island wraps "tf.Beep"() {_parallel_execution_ids = " ,p0:1,"} : () -> ()
    tf_executor.fetch %a, %b : !f, !f
  }
  return %r#0, %r#1 : !f, !f
}

// An effect in a branch is waited for without making the follower dead, and the
// edge that puts it in the branch stays.
// CHECK-LABEL: @switch(
// CHECK: %[[BEFORE:.*]] = tf_executor.island wraps "tf.Before"
// CHECK: %[[PIVOT:[a-z_0-9]*]] = tf_executor.island wraps "tf.Identity"
// CHECK-NEXT: %[[MAYBE:.*]] = tf_executor.island(%[[PIVOT]], %[[BEFORE]]) wraps "tf.Maybe"
// CHECK-NEXT: %[[DONE:.*]] = tf_executor.ControlTrigger %[[MAYBE]]
// CHECK-NEXT: %[[AFTER:.*]] = tf_executor.island(%[[DONE]]) wraps "tf.After"
// CHECK-NEXT: tf_executor.fetch %[[AFTER]] :
func.func @switch(%x: !f, %p: tensor<i1>) {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.Before"() : () -> ()
    %no, %yes, %s = tf_executor.Switch %x, %p : !f
    %i, %pivot = tf_executor.island wraps "tf.Identity"(%yes) : (!f) -> !f
    %b = tf_executor.island(%pivot) wraps "tf.Maybe"() : () -> ()
    %c = tf_executor.island wraps "tf.After"() : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @frame(
// CHECK: tf_executor.island wraps "tf.Inside"
func.func @frame(%x: !f) {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.Before"() : () -> ()
    %in, %e = tf_executor.Enter %x frame "loop" : !f
    %b = tf_executor.island wraps "tf.Inside"(%in) : (!f) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @recursive(
// CHECK: %[[R:.*]], %[[CALL:.*]] = tf_executor.island wraps
// CHECK-NEXT: tf_executor.fetch %[[R]], %[[CALL]] :
func.func @recursive(%v: !var) -> !var {
  %r = tf_executor.graph {
    %h, %c = tf_executor.island wraps "func.call"(%v) {callee = @recursive} : (!var) -> !var
    tf_executor.fetch %h : !var
  }
  return %r : !var
}

// The first read reaches only an unused result of tf.IdentityN, and the second
// the fetch.
// CHECK-LABEL: @read_through_identity(
// CHECK:      wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[SEEN:[a-z_0-9]+]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[LAST:[a-z_0-9]+]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK:      island(%[[SEEN]], %[[LAST]]) wraps "tf.AssignVariableOp"
func.func @read_through_identity(%v: !var, %x: !f) -> !f {
  %r = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !f
    %b, %c1 = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !f
    %c, %c2 = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> !f
    %i:2, %c3 = tf_executor.island wraps "tf.IdentityN"(%a, %b) : (!f, !f) -> (!f, !f)
    %c4 = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) {_parallel_execution_ids = "p0:0"} : (!var, !f) -> ()
    tf_executor.fetch %i#1 : !f
  }
  return %r : !f
}

// tf.Neg cuts the group in two. The write waits for the last read of each
// branch, as in TensorFlow, and for the other read of its own branch.
// CHECK-LABEL: @group_in_two_parts(
// CHECK:      wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[LAST0:[a-z_0-9]+]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[OWN:[a-z_0-9]+]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[LAST1:[a-z_0-9]+]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK:      island(%[[LAST0]], %[[OWN]], %[[LAST1]]) wraps "tf.AssignVariableOp"
func.func @group_in_two_parts(%v: !var, %x: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.ReadVariableOp"(%v) {_parallel_execution_ids = "p0:0"} : (!var) -> !f
    %b, %c1 = tf_executor.island wraps "tf.ReadVariableOp"(%v) {_parallel_execution_ids = "p0:0"} : (!var) -> !f
    %c, %c2 = tf_executor.island wraps "tf.ReadVariableOp"(%v) {_parallel_execution_ids = "p0:1"} : (!var) -> !f
    %d, %c3 = tf_executor.island wraps "tf.ReadVariableOp"(%v) {_parallel_execution_ids = "p0:1"} : (!var) -> !f
    %n, %c4 = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %c5 = tf_executor.island wraps "tf.AssignVariableOp"(%v, %n) {_parallel_execution_ids = "p0:1"} : (!var, !f) -> ()
    tf_executor.fetch %a, %c : !f, !f
  }
  return %r#0, %r#1 : !f, !f
}
