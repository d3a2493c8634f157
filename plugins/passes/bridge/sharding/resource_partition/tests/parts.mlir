// RUN: holm-opt --tf-tpu-resource-partition %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK-LABEL: func @f
// CHECK-NEXT: %[[A:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[B:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: "tf.TPUPartitionedInputV2"(%[[A]], %[[B]])
// CHECK: %[[NEW:.*]]:2 = "tf.TPUPartitionedOutputV2"
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[NEW]]#0)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[NEW]]#1)
// CHECK-NEXT: return %[[A]]
func.func @f(%a: !v, %b: !v) -> !f {
  %v = "tf.TPUPartitionedInputV2"(%a, %b) {partition_dims = []} : (!v, !v) -> !v
  %old = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %new = "tf_device.cluster_func"(%old) {func = @g, use_spmd_for_xla_partitioning = true} : (!f) -> !f
  "tf.AssignVariableOp"(%v, %new) : (!v, !f) -> ()
  return %old : !f
}
func.func private @g(%x: !f) -> !f {
  return %x : !f
}
