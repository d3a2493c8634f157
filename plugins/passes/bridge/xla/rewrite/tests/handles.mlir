// RUN: holm-opt --tf-xla-rewrite %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: "tf.XlaLaunch"(%arg1, %arg0) <{function = @g_0, operandSegmentSizes = array<i32: 0, 1, 1>}>
// CHECK-NEXT: call @g(%arg0, %arg1)
// CHECK: func private @g_0(%arg0: tensor<f32> {tf.note}, %arg1: tensor<!tf_type.resource
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %arg0)
func.func @f(%v: !v, %x: !f) {
  "tf_device.cluster_func"(%v, %x) {func = @g} : (!v, !f) -> ()
  call @g(%v, %x) : (!v, !f) -> ()
  return
}
func.func private @g(%v: !v, %x: !f {tf.note}) {
  "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
  return
}
