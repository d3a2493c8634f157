// RUN: holm-opt --tf-hoist-broadcast-read %s | FileCheck %s
// RUN: holm-opt --tf-hoist-broadcast-read --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
// WHY: stays in each replica, after a write there
func.func @f(%v: !v {tf.device = "/device:CPU:0"}, %w: !v {tf.device = "/device:TPU:0"}) {
  tf_device.replicate {n = 2 : i32} {
    %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
    %b = "tf.ReadVariableOp"(%w) : (!v) -> !f
    "tf.AssignVariableOp"(%v, %b) : (!v, !f) -> ()
    %c = "tf.ReadVariableOp"(%v) : (!v) -> !f
    "tf.Use"(%a, %c) : (!f, !f) -> ()
  }
  return
}
