// RUN: holm-opt --tf-functional-to-executor-conversion --tf-functional-to-executor-conversion --split-input-file --verify-diagnostics %s | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: @results
// CHECK-NEXT: %[[R:.*]]:3 = tf_executor.graph {
// CHECK-NEXT:   %[[OUT:.*]]:3, %{{.*}} = tf_executor.island {
// CHECK-NEXT:     %[[A:.*]] = "tf.First"(%arg0)
// CHECK-NEXT:     "tf.Second"(%[[A]])
// CHECK-NEXT:     tf_executor.yield %[[A]], %arg0, %[[A]] :
// CHECK-NEXT:   }
// CHECK-NEXT:   tf_executor.fetch %[[OUT]]#0, %[[OUT]]#1, %[[OUT]]#2 :
// CHECK-NEXT: }
// CHECK-NEXT: return %[[R]]#0, %[[R]]#1, %[[R]]#2
func.func @results(%x: !f) -> (!f, !f, !f) {
  %a = "tf.First"(%x) : (!f) -> !f
  "tf.Second"(%a) : (!f) -> ()
  return %a, %x, %a : !f, !f, !f
}

// CHECK-LABEL: @nothing
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT:   %[[DONE:.*]] = tf_executor.island {
// CHECK-NEXT:     tf_executor.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   tf_executor.fetch %[[DONE]] : !tf_executor.control
func.func @nothing() {
  return
}

// CHECK-LABEL: @two_blocks
// CHECK-NOT: tf_executor
func.func @two_blocks() {
  return
^unreached:
  return
}

// CHECK: func.func private @declared(){{$}}
func.func private @declared()

// -----

func.func @returns_control(%c: !tf_executor.control) -> !tf_executor.control {
  // expected-error @below {{returns a control as operand #0}}
  return %c : !tf_executor.control
}

// -----

func.func @pinned() {
  // expected-error @below {{convert before pinning}}
  %c = tfl.control_node controls "tf.Beep"() : () -> ()
  return
}
