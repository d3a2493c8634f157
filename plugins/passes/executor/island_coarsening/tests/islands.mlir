// RUN: holm-opt --tf-executor-island-coarsening %s | FileCheck %s
// RUN: holm-opt --tf-executor-island-coarsening --tf-executor-island-coarsening %s | FileCheck %s

!f = tensor<f32>
!c = !tf_executor.control

// CHECK-LABEL: @diamond
// CHECK:      wraps "tf.Stray"
// CHECK:      %[[OUT:.*]]:2, %[[DONE:.*]] = tf_executor.island {
// CHECK-NEXT:   %[[TOP:.*]] = "tf.Top"(%arg0)
// CHECK-NEXT:   %[[LEFT:.*]] = "tf.Left"(%[[TOP]])
// CHECK-NEXT:   "tf.Right"
// CHECK-NEXT:   tf_executor.yield %[[LEFT]], %arg0
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.fetch %[[OUT]]#0, %[[OUT]]#1, %[[DONE]] :
func.func @diamond(%x: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %t, %ct = tf_executor.island wraps "tf.Top"(%x) : (!f) -> !f
    %l, %cl = tf_executor.island wraps "tf.Left"(%t) : (!f) -> !f
    %cr = tf_executor.island(%ct, %cl) wraps "tf.Right"() : () -> ()
    %cs = tf_executor.island wraps "tf.Stray"() : () -> ()
    tf_executor.fetch %l, %x, %cr, %ct : !f, !f, !c, !c
  }
  return %r#0, %r#1 : !f, !f
}

// CHECK-LABEL: @nothing_fetched
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: wraps "tf.Stray"
// CHECK-NEXT: tf_executor.fetch{{$}}
func.func @nothing_fetched() {
  tf_executor.graph {
    %c = tf_executor.island wraps "tf.Stray"() : () -> ()
    tf_executor.fetch
  }
  return
}

// Merging these two would make an island wait for itself.
// CHECK-LABEL: @node_between
// CHECK:      %[[FIRST:.*]] = tf_executor.island wraps "tf.First"
// CHECK-NEXT: %[[GO:.*]] = tf_executor.ControlTrigger %[[FIRST]]
// CHECK-NEXT: tf_executor.island(%[[FIRST]], %[[GO]]) {
// CHECK-NEXT:   tf.Second
// CHECK-NEXT:   tf.Third
func.func @node_between() {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.First"() : () -> ()
    %go = tf_executor.ControlTrigger %a
    %b = tf_executor.island(%a, %go) wraps "tf.Second"() : () -> ()
    %c = tf_executor.island(%go, %b, %a) wraps "tf.Third"() : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @captured_control
// CHECK:      %[[FIRST:.*]] = tf_executor.island wraps "tf.First"
// CHECK:      tf_executor.graph
// CHECK-NEXT:   tf_executor.island(%[[FIRST]]) {
// CHECK-NEXT:     tf.Second
// CHECK-NEXT:     tf.Third
func.func @captured_control() {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.First"() : () -> ()
    %outer = tf_executor.island {
      tf_executor.graph {
        %b = tf_executor.island(%a) wraps "tf.Second"() : () -> ()
        %c = tf_executor.island(%b) wraps "tf.Third"() : () -> ()
        tf_executor.fetch %c : !c
      }
      tf_executor.yield
    }
    tf_executor.fetch %outer : !c
  }
  return
}
