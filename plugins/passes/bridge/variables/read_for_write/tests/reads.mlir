// RUN: holm-opt --tf-tpu-resource-read-for-write %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// The second handle is known only after the program.
// CHECK: %[[OLD:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: "tf_device.cluster_func"(%arg1, %[[OLD]])
// CHECK: func private @g(%arg0: tensor<f32>, %arg1: tensor<f32>)
func.func @f(%v: !v, %x: !f) {
  %r:2 = "tf_device.cluster_func"(%x) {func = @g} : (!f) -> (!f, !f)
  "tf.AssignVariableOp"(%v, %r#0) : (!v, !f) -> ()
  %late = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !v
  "tf.AssignVariableOp"(%late, %r#1) : (!v, !f) -> ()
  return
}
func.func private @g(%x: !f) -> (!f, !f) {
  return %x, %x : !f, !f
}
