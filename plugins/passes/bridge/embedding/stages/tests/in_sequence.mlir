// RUN: holm-opt --tf-embedding-pipelining %s | FileCheck %s
// RUN: holm-opt --tf-embedding-pipelining --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!b = tensor<i1>
// CHECK: "tf.While"(%arg0) <{body = @body
// WHY: runs its stages in sequence: its condition needs a result of the TPU
func.func @f(%start: !b) {
  %r = "tf.While"(%start) {cond = @cond, body = @body, is_stateless = false} : (!b) -> !b
  return
}
func.func private @cond(%more: !b) -> !b {
  return %more : !b
}
func.func private @body(%unused: !b) -> !b {
  "tf.TPUReplicateMetadata"() {_xla_compile_device_type = "TPU", _replication_info = "c", num_replicas = 1} : () -> ()
  %more = "tf.Lookup"() {_xla_compile_device_type = "TPU", _replication_info = "c", _embedding_pipelining = "forward"} : () -> !b
  return %more : !b
}
