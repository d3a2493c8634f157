// RUN: holm-opt --tf-executor-update-control-dependencies --split-input-file --verify-diagnostics %s

// expected-error@below {{@kernel must have a body of one block, but has none}}
func.func private @kernel()

// -----

func.func @two_ops() {
  tf_executor.graph {
    // expected-error@below {{run --tf-executor-break-up-islands first}}
    %c = tf_executor.island {
      "tf.Beep"() : () -> ()
      "tf.Beep"() : () -> ()
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @bad_group() {
  tf_executor.graph {
    // expected-error@below {{expected GROUP:BRANCH pairs}}
    %c = tf_executor.island wraps "tf.Beep"() {_parallel_execution_ids = "r0:1;p0:0"} : () -> ()
    tf_executor.fetch
  }
  return
}
