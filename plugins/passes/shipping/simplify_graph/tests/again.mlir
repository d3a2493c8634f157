// RUN: holm-opt --simplify-graph --simplify-graph %s | FileCheck %s

// The fetch waits for the effect through the node that stays.
// CHECK: %[[LAST:.*]] = tf_executor.island(%{{.*}}) wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.fetch %[[LAST]] :
func.func @main() attributes {graphdef.graph} {
  tf_executor.graph {
    %note = tf_executor.island wraps "tf.Note"() : () -> ()
    %last = tf_executor.island(%note) wraps "tf.NoOp"() {graphdef.name = "last"} : () -> ()
    tf_executor.fetch
  }
  return
}

// And for an earlier effect through that one.
// CHECK-LABEL: func @chain
// CHECK: %[[LAST:.*]] = tf_executor.island(%{{.*}}) wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.fetch %[[LAST]] :
func.func @chain() attributes {graphdef.graph} {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.Note"() : () -> ()
    %second = tf_executor.island(%first) wraps "tf.Note"() : () -> ()
    %last = tf_executor.island(%second) wraps "tf.NoOp"() {graphdef.name = "last"} : () -> ()
    tf_executor.fetch %first : !tf_executor.control
  }
  return
}
