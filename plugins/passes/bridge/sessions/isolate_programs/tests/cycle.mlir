// RUN: holm-opt --isolate-compiled-programs --verify-diagnostics %s

func.func @main() attributes {graphdef.graph} {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 1, graphdef.name = "metadata"} : () -> ()
    // expected-error@+1 {{waits for a part of a TPU program}}
    %1 = tf_executor.island(%0) wraps "tf.NoOp"() {graphdef.name = "between"} : () -> ()
    %2 = tf_executor.island(%1) wraps "tf.NoOp"() {_tpu_replicate = "c", graphdef.name = "last"} : () -> ()
    tf_executor.fetch %2 : !tf_executor.control
  }
  return
}
