// RUN: holm-opt --tf-embedding-pipelining %s | FileCheck %s
// RUN: holm-opt --tf-embedding-sequencing %s | FileCheck %s --check-prefix=PLAIN

!f = tensor<f32>
!i = tensor<i32>
!b = tensor<i1>
// A loop of no round, or of one, runs just that. The loss comes from the TPU.
// CHECK-LABEL: func @f
// CHECK: "tf.IfRegion"
// CHECK-NEXT: f = @non_tpu
// CHECK-NEXT: f = @start_step_0
// CHECK: "tf.IfRegion"
// CHECK: f = @start_step_1
// CHECK: "tf.While"
// CHECK-NEXT: f = @finish_step_nm2
// CHECK-NEXT: f = @finish_step_nm1}
// CHECK: }, {
// CHECK-NEXT: f = @finish_step_nm1_0
// CHECK: }, {
// CHECK-NEXT: "tf.Yield"(%arg0, %arg1)
// CHECK-LABEL: func private @new_while_body
// CHECK-NEXT: f = @non_tpu
// CHECK-NEXT: f = @finish_step_nm2
// CHECK-NEXT: f = @start_step_0
// CHECK-NEXT: f = @core_tpu
// PLAIN-LABEL: func private @_func_core_tpu
// PLAIN-NEXT: "tf.TPUReplicateMetadata"{{.*}}"c_dense"
// PLAIN-NEXT: "tf.TPUReplicatedInput"
// PLAIN-NEXT: "tf.Dense"{{.*}}"c_dense"
func.func @f(%start: !i, %zero: !f) -> !f {
  %r:2 = "tf.While"(%start, %zero) {cond = @cond, body = @body, is_stateless = false} : (!i, !f) -> (!i, !f)
  return %r#1 : !f
}
func.func private @cond(%n: !i, %sum: !f) -> !b {
  %more = "tf.Cast"(%n) : (!i) -> !b
  return %more : !b
}
func.func private @body(%n: !i, %sum: !f) -> (!i, !f) {
  "tf.TPUReplicateMetadata"() {_xla_compile_device_type = "TPU", _replication_info = "c", num_replicas = 2} : () -> ()
  %rows = "tf.Lookup"(%n) {_xla_compile_device_type = "TPU", _replication_info = "c", _embedding_pipelining = "forward"} : (!i) -> !f
  %loss = "tf.Dense"(%rows) {_xla_compile_device_type = "TPU", _replication_info = "c"} : (!f) -> !f
  "tf.Learn"(%loss) {_xla_compile_device_type = "TPU", _replication_info = "c", _embedding_pipelining = "backward"} : (!f) -> ()
  %losses:2 = "tf.TPUReplicatedOutput"(%loss) : (!f) -> (!f, !f)
  %total = "tf.AddV2"(%sum, %losses#0) : (!f, !f) -> !f
  %next = "tf.Invert"(%n) : (!i) -> !i
  return %next, %total : !i, !f
}
