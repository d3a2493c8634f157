// RUN: holm-opt --tf-tpu-cluster-formation %s | FileCheck %s --implicit-check-not=TPUReplicate --implicit-check-not=TPUPartitioned --implicit-check-not=tf.Identity

!f = tensor<f32>

// CHECK-LABEL: @replicas
// CHECK-NEXT: %[[R:.*]]:2 = tf_device.replicate([%arg0, %arg1] as %[[EACH:.*]]: tensor<f32>, %arg1 as %[[ALL:.*]]: tensor<f32>)
// CHECK-SAME: {_mirrored_variable_indices = [1], n = 2 : i32}
// CHECK-NEXT:   tf_device.cluster
// CHECK-NEXT:     "tf.Sub"(%[[ALL]], %[[EACH]])
// CHECK: return %[[R]]#1, %[[R]]#0
func.func @replicas(%x: !f, %y: !f) -> (!f, !f) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2} : () -> ()
  %all = "tf.TPUReplicatedInput"(%y) {is_mirrored_variable = true, is_packed = true} : (!f) -> !f
  %each = "tf.TPUReplicatedInput"(%x, %y) : (!f, !f) -> !f
  %0 = "tf.Sub"(%all, %each) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (!f, !f) -> !f
  %1:2 = "tf.TPUReplicatedOutput"(%0) : (!f) -> (!f, !f)
  return %1#1, %0 : !f, !f
}

// CHECK-LABEL: @shared_partitioned_input
// CHECK-NEXT: replicate([%arg0, %arg1] as %[[I:.*]]: tensor<f32>)
// CHECK-NEXT:   %[[P:.*]] = "tf.TPUPartitionedInputV2"(%[[I]], %arg0)
// CHECK:        "tf.Neg"(%[[P]])
// CHECK:      replicate([%arg0, %arg1] as %[[I:.*]]: tensor<f32>)
// CHECK-NEXT:   %[[P:.*]] = "tf.TPUPartitionedInputV2"(%[[I]], %arg0)
// CHECK:        "tf.Abs"(%[[P]])
func.func @shared_partitioned_input(%x: !f, %y: !f) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
  "tf.TPUReplicateMetadata"() {_replication_info = "b", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
  %0 = "tf.TPUReplicatedInput"(%x, %y) : (!f, !f) -> !f
  %1 = "tf.TPUPartitionedInputV2"(%0, %x) {partition_dims = []} : (!f, !f) -> !f
  %2 = "tf.Neg"(%1) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (!f) -> !f
  %3 = "tf.Abs"(%1) {_replication_info = "b", _xla_compile_device_type = "TPU"} : (!f) -> !f
  return
}

// CHECK-LABEL: @two_partitioned_outputs
// CHECK-NEXT: %[[R:.*]]:8 = tf_device.replicate
// CHECK-NEXT:   %[[C:.*]]:2 = "tf_device.cluster"
// CHECK:        %[[P:.*]]:2 = "tf.TPUPartitionedOutputV2"(%[[C]]#0) <{_XlaSharding = "s", partition_dims = []}> :
// CHECK-NEXT:   %[[Q:.*]]:2 = "tf.TPUPartitionedOutputV2"(%[[C]]#1)
// CHECK-NEXT:   return %[[P]]#0, %[[P]]#1, %[[Q]]#0, %[[Q]]#1
// CHECK:      return %[[R]]#2, %[[R]]#1, %[[R]]#4, %[[R]]#7
func.func @two_partitioned_outputs(%x: !f) -> (!f, !f, !f, !f) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
  %0 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (!f) -> !f
  %1 = "tf.Abs"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (!f) -> !f
  %i = "tf.Identity"(%0) : (!f) -> !f
  %p:2 = "tf.TPUReplicatedOutput"(%i) : (!f) -> (!f, !f)
  %q:2 = "tf.TPUReplicatedOutput"(%1) : (!f) -> (!f, !f)
  %j = "tf.Identity"(%p#1) : (!f) -> !f
  %p0:2 = "tf.TPUPartitionedOutputV2"(%p#0) {_XlaSharding = "s", device = "", partition_dims = []} : (!f) -> (!f, !f)
  %p1:2 = "tf.TPUPartitionedOutputV2"(%j) {partition_dims = []} : (!f) -> (!f, !f)
  %q0:2 = "tf.TPUPartitionedOutputV2"(%q#0) {partition_dims = []} : (!f) -> (!f, !f)
  %q1:2 = "tf.TPUPartitionedOutputV2"(%q#1) {partition_dims = []} : (!f) -> (!f, !f)
  return %p0#1, %p1#0, %q0#0, %q1#1 : !f, !f, !f, !f
}
