// RUN: holm-opt --tf-annotate-parameter-replication %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: @g(%arg0: tensor<f32>, %arg1: tensor<f32> {mhlo.is_same_data_across_replicas = true}, %arg2: tensor<f32> {mhlo.is_same_data_across_replicas = true})
func.func @f(%a: !f, %b: !f, %v: !v, %w: !v) {
  tf_device.replicate([%a, %b] as %x: !f, [%v, %w] as %mirror: !v) {n = 2 : i32, _mirrored_variable_indices = [1]} {
    %weight = "tf.ReadVariableOp"(%mirror) : (!v) -> !f
    "tf_device.cluster_func"(%x, %weight, %a) {func = @g} : (!f, !f, !f) -> ()
  }
  return
}
func.func private @g(%x: !f, %y: !f, %z: !f) {
  return
}
