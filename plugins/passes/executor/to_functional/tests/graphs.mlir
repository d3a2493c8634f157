// RUN: holm-opt --tf-executor-to-functional-conversion --split-input-file --verify-diagnostics %s | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: @nested
// CHECK-NEXT: %[[A:.*]] = "tf.First"(%arg0)
// CHECK-NEXT: %[[B:.*]] = "tf.Inner"(%[[A]])
// CHECK-NEXT: "tf.Unfetched"(%[[B]])
// CHECK-NEXT: return %[[B]], %arg0
func.func @nested(%x: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.First"(%x) : (!f) -> !f
    %b:2, %cb = tf_executor.island(%ca) {
      %inner = tf_executor.graph {
        %i, %ci = tf_executor.island(%ca) wraps "tf.Inner"(%a) : (!f) -> !f
        tf_executor.fetch %i, %ci : !f, !tf_executor.control
      }
      tf_executor.yield %inner, %x : !f, !f
    }
    %c = tf_executor.island wraps "tf.Unfetched"(%b#0) : (!f) -> ()
    tf_executor.fetch %b#0, %b#1, %ca : !f, !f, !tf_executor.control
  }
  return %r#0, %r#1 : !f, !f
}

// -----

func.func @branches(%p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @below {{has no functional form; only a graph of islands}}
    %no, %yes, %c = tf_executor.Switch %p, %p : tensor<i1>
    tf_executor.fetch
  }
  return
}

// -----

func.func @control_as_data() {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.First"() : () -> ()
    // expected-error @below {{takes the control of an island as operand #0}}
    %b = tf_executor.island wraps "tf.Second"(%a) : (!tf_executor.control) -> ()
    tf_executor.fetch
  }
  return
}
