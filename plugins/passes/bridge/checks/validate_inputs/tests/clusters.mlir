// RUN: holm-opt --tf-tpu-validate-inputs --verify-diagnostics %s

!f = tensor<f32>
!s = tensor<!tf_type.string>
// Control edges may leave a cluster, and the newer marks count as the older do.
func.func @f(%x: !f) {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_xla_compile_device_type = "TPU", _replication_info = "c", num_replicas = 2} : () -> ()
    // expected-error@+1 {{has 1 values, but the cluster "c" needs 2}}
    %in, %1 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x) : (!f) -> !f
    %y, %2 = tf_executor.island wraps "tf.Neg"(%in) {_xla_compile_device_type = "TPU", _replication_info = "c"} : (!f) -> !f
    %3 = tf_executor.island(%2) wraps "tf.NoOp"() : () -> ()
    // expected-warning@+1 {{gets that of one replica}}
    %z, %4 = tf_executor.island wraps "tf.Exp"(%y) : (!f) -> !f
    // expected-error@+1 {{gives strings}}
    %text, %5 = tf_executor.island wraps "tf.AsString"(%y) {_xla_compile_device_type = "TPU", _replication_info = "c"} : (!f) -> !s
    // expected-warning@+1 {{only after --functionalize-control-flow}}
    %6 = tf_executor.ControlTrigger %3
    %7 = tf_executor.ControlTrigger %4
    tf_executor.fetch
  }
  return
}
