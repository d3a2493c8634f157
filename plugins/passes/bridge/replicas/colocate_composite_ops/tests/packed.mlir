// RUN: holm-opt --tf-tpu-colocate-composite-resource-ops %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!key = tensor<3x!tf_type.string>
// CHECK: tf_device.replicate
// CHECK-NEXT: "tf.ReadVariableOp"(%arg3)
// CHECK-NEXT: "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg4,
func.func @f(%v: !v, %w: !v, %key: !key) {
  tf_device.replicate([%v, %w] as %listed: !v, %v as %packed: !v) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]}} {
    %x = "tf.ReadVariableOp"(%listed) : (!v) -> !f
    "tf.AssignVariableOp"(%packed, %x) : (!v, !f) -> ()
    "tf_device.launch"() ({
      "tf.TPUExecuteAndUpdateVariables"(%packed, %key) {device_var_reads_indices = [0], device_var_updates_indices = [-1]} : (!v, !key) -> ()
      tf_device.return
    }) {device = "TPU_REPLICATED_CORE_0"} : () -> ()
  }
  return
}
