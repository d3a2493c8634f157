// RUN: holm-opt --tf-tpu-merge-variables-with-execute %s | FileCheck %s
// RUN: holm-opt --tf-tpu-merge-variables-with-execute --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!key = tensor<3x!tf_type.string>
// The second program must not see what the first has written in place.
// CHECK: %[[OLD:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK: "tf.TPUExecuteAndUpdateVariables"(%arg0, %arg1) <{device_var_reads_indices = [0], device_var_updates_indices = [0]}>
// CHECK: "tf.TPUExecute"(%[[OLD]], %arg1)
// CHECK-NOT: tf.AssignVariableOp
// WHY: stays apart from its program, since 'tf.AssignVariableOp'
func.func @f(%v: !v {tf.device = "/device:TPU:0"}, %key: !key) -> !f {
  %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %b = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %new = "tf_device.launch"() ({
    %r = "tf.TPUExecute"(%a, %key) : (!f, !key) -> !f
    tf_device.return %r : !f
  }) {device = "/device:TPU:0"} : () -> !f
  %loss = "tf_device.launch"() ({
    %r = "tf.TPUExecute"(%b, %key) : (!f, !key) -> !f
    tf_device.return %r : !f
  }) {device = "/device:TPU:0"} : () -> !f
  "tf.AssignVariableOp"(%v, %new) : (!v, !f) -> ()
  return %loss : !f
}
