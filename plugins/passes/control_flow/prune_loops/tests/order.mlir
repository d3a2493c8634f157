// Effects still run, and in their order, when the edges that asked for it go.

// RUN: holm-opt --prune-loops %s -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: holm-opt --prune-loops %t | diff %t -

!f = tensor<f32>
!r = tensor<!tf_type.resource>
!c = !tf_executor.control

// CHECK-LABEL: @serve
// CHECK: %[[BEFORE:[a-z_0-9]*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: :2, %[[LOOP:[a-z_0-9]*]] = tf_executor.island(%[[BEFORE]]) wraps "tf.While"(%arg0, %arg1)
// CHECK-NEXT: %[[AFTER:[a-z_0-9]*]] = tf_executor.island(%[[LOOP]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: tf_executor.fetch %{{.*}}#0, %[[AFTER]] :
func.func @serve(%x: !f, %v: !r) -> !f {
  %out = tf_executor.graph {
    %before = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (!r, !f) -> ()
    %seed, %c0 = tf_executor.island(%before) wraps "tf.ReadVariableOp"(%v) : (!r) -> !f
    %r:4, %c1 = tf_executor.island wraps "tf.While"(%seed, %x, %v, %x) {cond = @cond, body = @body, is_stateless = false} : (!f, !f, !r, !f) -> (!f, !f, !r, !f)
    %id, %c2 = tf_executor.island wraps "tf.Identity"(%r#0) : (!f) -> !f
    %after = tf_executor.island(%c2) wraps "tf.AssignVariableOp"(%v, %x) : (!r, !f) -> ()
    tf_executor.fetch %r#1, %after, %c0 : !f, !c, !c
  }
  return %out : !f
}

// CHECK-LABEL: @cond_pruned(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>)
func.func private @cond(%dead: !f, %x: !f, %v: !r, %noise: !f) -> tensor<i1> {
  %out = tf_executor.graph {
    %go, %c = tf_executor.island wraps "tf.IsFinite"(%x) : (!f) -> tensor<i1>
    tf_executor.fetch %go : tensor<i1>
  }
  return %out : tensor<i1>
}

// The dead read stood between two writes and a third. Only the dead value made
// the random op run.
// CHECK-LABEL: @body_pruned(
// CHECK: %[[A:[a-z_0-9]*]] = tf_executor.island wraps "tf.AssignAddVariableOp"
// CHECK-NEXT: %[[B:[a-z_0-9]*]] = tf_executor.island wraps "tf.AssignSubVariableOp"
// CHECK-NEXT: %[[JOIN:[a-z_0-9]*]] = tf_executor.island(%[[A]], %[[B]]) wraps "tf.NoOp"
// CHECK-NEXT: %[[C:[a-z_0-9]*]] = tf_executor.island(%[[JOIN]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: "tf.Shape"
// CHECK-NEXT: , %[[RANDOM:[a-z_0-9]*]] = tf_executor.island wraps "tf.RandomUniform"
// CHECK-NEXT: %[[NEXT:[a-z_0-9]*]], {{.*}} = tf_executor.island {
// CHECK-NEXT: "tf.Exp"
// CHECK-NEXT: tf_executor.yield
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.fetch %[[NEXT]], %arg1, %[[C]], %[[RANDOM]] :
func.func private @body(%dead: !f, %x: !f, %v: !r, %noise: !f) -> (!f, !f, !r, !f) {
  %out:4 = tf_executor.graph {
    %a = tf_executor.island wraps "tf.AssignAddVariableOp"(%v, %x) : (!r, !f) -> ()
    %b = tf_executor.island wraps "tf.AssignSubVariableOp"(%v, %x) : (!r, !f) -> ()
    %read, %c0 = tf_executor.island(%a, %b) wraps "tf.ReadVariableOp"(%v) : (!r) -> !f
    %c = tf_executor.island(%c0) wraps "tf.AssignVariableOp"(%v, %x) : (!r, !f) -> ()
    %shape, %c1 = tf_executor.island wraps "tf.Shape"(%x) : (!f) -> tensor<0xi32>
    %random, %c2 = tf_executor.island wraps "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> !f
    %mixed, %c3 = tf_executor.island wraps "tf.Mul"(%noise, %random) : (!f, !f) -> !f
    %next:2, %c4 = tf_executor.island {
      %sin = "tf.Sin"(%dead) : (!f) -> !f
      %exp = "tf.Exp"(%x) : (!f) -> !f
      tf_executor.yield %sin, %exp : !f, !f
    }
    %sum, %c5 = tf_executor.island wraps "tf.AddV2"(%next#0, %read) : (!f, !f) -> !f
    tf_executor.fetch %sum, %next#1, %v, %mixed, %c, %c0 : !f, !f, !r, !f, !c, !c
  }
  return %out#0, %out#1, %out#2, %out#3 : !f, !f, !r, !f
}

// Only the first operand makes this loop depend on the predicate.
// CHECK-LABEL: @switched
// CHECK: "tf.While"(%trueOutput, %arg0, %arg1) <{body = @body,
func.func @switched(%x: !f, %v: !r, %p: tensor<i1>) {
  tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %r:4, %c1 = tf_executor.island wraps "tf.While"(%yes, %x, %v, %x) {cond = @cond, body = @body, is_stateless = false} : (!f, !f, !r, !f) -> (!f, !f, !r, !f)
    tf_executor.fetch %c1 : !c
  }
  return
}
