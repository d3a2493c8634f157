// RUN: holm-opt --tf-executor-tpu-v1-island-coarsening --split-input-file --verify-diagnostics %s

func.func @older_marks() {
  tf_executor.graph {
    // expected-warning @below {{run --tf-canonicalize-compile-and-replicate-attributes first}}
    %0 = tf_executor.island wraps "tf.A"() {_tpu_replicate = "a"} : () -> ()
    %1 = tf_executor.island wraps "tf.B"() {_tpu_replicate = "a"} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @control_cycle() {
  // expected-error @below {{cannot make one island of TPU cluster "a"}}
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.A"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    %1 = tf_executor.island(%0) wraps "tf.Leaves"() : () -> ()
    // expected-note @below {{the path comes back from this node}}
    %2 = tf_executor.island(%1) wraps "tf.Returns"() : () -> ()
    %3 = tf_executor.island(%2) wraps "tf.B"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @shared_glue(%in: tensor<f32>) {
  // expected-error @below {{serves both TPU clusters "a" and "b"}}
  tf_executor.graph {
    // expected-note @below {{this is the op}}
    %x, %0 = tf_executor.island wraps "tf.TPUReplicatedInput"(%in) : (tensor<f32>) -> tensor<f32>
    %1 = tf_executor.island wraps "tf.A"(%x) {_xla_compile_device_type = "TPU", _replication_info = "a"} : (tensor<f32>) -> ()
    %2 = tf_executor.island wraps "tf.B"(%x) {_xla_compile_device_type = "TPU", _replication_info = "b"} : (tensor<f32>) -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @control_as_data() {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.First"() {_replication_info = "a", _xla_compile_device_type = "TPU"} : () -> ()
    // expected-error @+1 {{takes a control of its own TPU cluster as an operand}}
    %second = tf_executor.island wraps "tf.Second"(%first) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (!tf_executor.control) -> ()
    tf_executor.fetch
  }
  return
}
