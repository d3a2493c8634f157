// RUN: holm-opt --outline-tpu-v1 %s | FileCheck %s
// RUN: holm-opt --outline-tpu-v1 %s | holm-opt --tf-executor-tpu-v1-island-inlining | FileCheck %s --check-prefix=BACK

// CHECK-LABEL: func @main
// CHECK:      wraps "tf.Load"
// CHECK-NEXT: wraps "tf.PartitionedCall"
// CHECK-NEXT: wraps "tf.Report"
// CHECK:      module @_tpu_v1_compat_outlined
// CHECK-NEXT: func nested @_tpu_v1_compat_outlined_func0
// CHECK-NEXT:   "tf.TPUReplicateMetadata"
// CHECK-NEXT:   "tf.TPUReplicatedInput"
// CHECK-NEXT:   "tf.Step"
// CHECK-NEXT:   "tf.TPUReplicatedOutput"
// CHECK-NEXT:   return
// CHECK:      func private @shared

// BACK:      tf_executor.island {
// BACK-NEXT:   "tf.TPUReplicateMetadata"
// BACK:        "tf.Step"({{.*}} f = @shared}
// BACK:      func private @shared(
// BACK-NOT:  func

!f = tensor<f32>
func.func @main() {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "train", num_replicas = 1} : () -> ()
    %a, %1 = tf_executor.island wraps "tf.Load"() : () -> !f
    %b, %2 = tf_executor.island wraps "tf.TPUReplicatedInput"(%a) : (!f) -> !f
    %c, %3 = tf_executor.island(%0) wraps "tf.Step"(%b) {_tpu_replicate = "train", f = @shared} : (!f) -> !f
    %d, %4 = tf_executor.island wraps "tf.TPUReplicatedOutput"(%c) : (!f) -> !f
    %5 = tf_executor.island wraps "tf.Report"(%d) {f = @shared} : (!f) -> ()
    tf_executor.fetch %5 : !tf_executor.control
  }
  return
}
func.func private @shared() {
  return
}
