// RUN: holm-opt --tf-device-mark-input-output-aliases %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: func private @g(%arg0: tensor<f32> {tf.aliasing_output = 1 : i64}, %arg1: tensor<f32>)
func.func @f(%v: !v, %w: !v) -> !f {
  %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %still_needed = "tf.ReadVariableOp"(%w) : (!v) -> !f
  %r:2 = "tf_device.cluster_func"(%a, %still_needed) {func = @g} : (!f, !f) -> (!f, !f)
  "tf.AssignVariableOp"(%w, %r#0) : (!v, !f) -> ()
  "tf.AssignVariableOp"(%v, %r#1) : (!v, !f) -> ()
  return %still_needed : !f
}
func.func private @g(%x: !f, %y: !f) -> (!f, !f) {
  return %y, %x : !f, !f
}
