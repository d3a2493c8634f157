// RUN: holm-opt %s --simplify-graph | FileCheck %s

!f = tensor<f32>
!r = tensor<!tf_type.resource<!f>>

// The read still waits for the write, but no longer by way of a NoOp.
// CHECK-LABEL: @order
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: %[[ONE:[a-z_0-9]+]], %{{.*}} = tf_executor.island wraps "tf.Const"
// CHECK-NEXT: %[[SET:.*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %[[ONE]])
// CHECK-NEXT: %[[READ:[a-z_0-9]+]], %{{.*}} = tf_executor.island(%[[SET]]) wraps "tf.ReadVariableOp"
// CHECK-NEXT: tf_executor.fetch %[[READ]], %[[SET]] :
func.func @order(%v: !r) -> !f {
  %r = tf_executor.graph {
    %one, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<1.> : !f} : () -> !f
    %copy, %c1 = tf_executor.island wraps "tf.Identity"(%one) : (!f) -> !f
    %c2 = tf_executor.island wraps "tf.AssignVariableOp"(%v, %copy) : (!r, !f) -> ()
    %c3 = tf_executor.island(%c1, %c2) wraps "tf.NoOp"() : () -> ()
    %read, %c4 = tf_executor.island(%c3) wraps "tf.ReadVariableOp"(%v) : (!r) -> !f
    %out, %c5 = tf_executor.island(%c3) wraps "tf.StopGradient"(%read) : (!f) -> !f
    %c6 = tf_executor.island(%c2) wraps "tf.NoOp"() : () -> ()
    tf_executor.fetch %read, %c6 : !f, !tf_executor.control
  }
  return %r : !f
}

// The caller may pass %token only after a write of its own.
// CHECK-LABEL: @argument
// CHECK: %{{.*}}, %[[WAIT:.*]] = tf_executor.island wraps "tf.Identity"(%arg1)
// CHECK: tf_executor.island(%[[WAIT]]) wraps "tf.ReadVariableOp"
func.func @argument(%v: !r, %token: !f) -> !f {
  %r = tf_executor.graph {
    %copy, %c0 = tf_executor.island wraps "tf.Identity"(%token) : (!f) -> !f
    %read, %c1 = tf_executor.island(%c0) wraps "tf.ReadVariableOp"(%v) : (!r) -> !f
    tf_executor.fetch %read : !f
  }
  return %r : !f
}
