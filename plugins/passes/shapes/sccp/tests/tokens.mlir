// A constant that passes through a function of a graph may order its effects.

// RUN: holm-opt %s --sccp | FileCheck %s
// RUN: holm-opt %s --canonicalize | FileCheck %s --check-prefix=SHAPE

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @main
// CHECK: %[[TOKEN:.*]], %{{.*}} = tf_executor.island wraps "tf.StatefulPartitionedCall"
// CHECK: "tf.Neg"(%[[TOKEN]])
// SHAPE: %[[TOKEN:.*]], %{{.*}} = tf_executor.island wraps "tf.StatefulPartitionedCall"
// SHAPE: %{{.*}}, %[[DONE:.*]] = tf_executor.island wraps "tf.Identity"(%[[TOKEN]])
// SHAPE: tf_executor.island(%[[DONE]]) wraps "tf.Const"{{.*}}"rank"
func.func @main(%v: !v) -> (!f, tensor<i32>) {
  %r:2 = tf_executor.graph {
    %zero, %0 = tf_executor.island wraps "tf.Const"() {value = dense<0.0> : !f, graphdef.name = "zero"} : () -> !f
    %token, %1 = tf_executor.island wraps "tf.StatefulPartitionedCall"(%zero, %v) {f = @write, config = "", config_proto = "", executor_type = "", graphdef.name = "call"} : (!f, !v) -> !f
    %out, %2 = tf_executor.island wraps "tf.Neg"(%token) {graphdef.name = "out"} : (!f) -> !f
    %rank, %3 = tf_executor.island wraps "tf.Rank"(%token) {graphdef.name = "rank"} : (!f) -> tensor<i32>
    tf_executor.fetch %out, %rank : !f, tensor<i32>
  }
  return %r#0, %r#1 : !f, tensor<i32>
}

// CHECK-LABEL: func private @write
// CHECK: "tf.Identity"(%arg0)
func.func private @write(%token: !f, %v: !v) -> !f {
  %r = tf_executor.graph {
    %in, %0 = tf_executor.island wraps "tf.Identity"(%token) {graphdef.name = "in"} : (!f) -> !f
    %1 = tf_executor.island wraps "tf.AssignVariableOp"(%v, %in) {graphdef.name = "assign"} : (!v, !f) -> ()
    %out, %2 = tf_executor.island(%1) wraps "tf.Const"() {value = dense<0.0> : !f, graphdef.name = "out"} : () -> !f
    tf_executor.fetch %out : !f
  }
  return %r : !f
}
