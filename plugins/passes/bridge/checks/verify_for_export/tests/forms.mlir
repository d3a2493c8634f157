// RUN: holm-opt --tf-verify-for-export --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error@+1 {{must be in a graph}}
  "tf.A"() : () -> ()
  return
}

// -----

func.func @f() {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.A"() : () -> ()
    // expected-error@+1 {{must hold one op}}
    %1 = tf_executor.island {
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
