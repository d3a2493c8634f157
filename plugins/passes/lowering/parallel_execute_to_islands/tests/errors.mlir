// RUN: holm-opt --tf-parallel-execute-to-islands --split-input-file --verify-diagnostics %s

func.func @each_island_is_reported() {
  tf_executor.graph {
    // expected-error @below {{must hold one op and yield just its results}}
    %0 = tf_executor.island {
      "tf.A"() : () -> ()
      "tf.B"() : () -> ()
      tf_executor.yield
    }
    // expected-error @below {{must hold one op and yield just its results}}
    %1 = tf_executor.island {
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @argument() {
  tf_executor.graph {
    // expected-error @below {{must have no arguments in region #0}}
    %0 = tf_executor.island wraps "tf_device.parallel_execute"() ({
    ^entry(%x: tensor<f32>):
      "tf.Use"(%x) : (tensor<f32>) -> ()
      tf_device.return
    }) : () -> ()
    tf_executor.fetch
  }
  return
}
