// RUN: holm-opt --tf-tpu-resource-partition --verify-diagnostics %s

!f = tensor<f32>
!i = tensor<i32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!w = tensor<!tf_type.resource<tensor<i32>>>
func.func @writes(%a: !v, %b: !v, %x: !i) {
  %v = "tf.TPUPartitionedInputV2"(%a, %b) {partition_dims = []} : (!v, !v) -> !v
  %new = "tf_device.cluster_func"(%x) {func = @g, use_spmd_for_xla_partitioning = true} : (!i) -> !i
  // expected-error@+1 {{has a tensor<i32>, but part #0 of its variable holds a tensor<f32>}}
  "tf.AssignVariableOp"(%v, %new) : (!v, !i) -> ()
  return
}
func.func @reads(%a: !w, %b: !v) {
  %v = "tf.TPUPartitionedInputV2"(%a, %b) {partition_dims = []} : (!w, !v) -> !w
  // expected-error@+1 {{has a tensor<i32>, but part #1 of its variable holds a tensor<f32>}}
  %old = "tf.ReadVariableOp"(%v) : (!w) -> !i
  %new = "tf_device.cluster_func"(%old) {func = @g, use_spmd_for_xla_partitioning = true} : (!i) -> !i
  return
}
func.func private @g(%x: !i) -> !i {
  return %x : !i
}
