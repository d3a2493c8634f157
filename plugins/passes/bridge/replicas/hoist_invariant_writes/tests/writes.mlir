// RUN: holm-opt --tf-hoist-replicate-invariant-resource-writes %s | FileCheck %s
// RUN: holm-opt --tf-hoist-replicate-invariant-resource-writes --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: %[[R:.*]]:4 = tf_device.replicate
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1,
// CHECK: }
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[R]]#2)
// WHY: stays in each replica, where a later op waits for it
func.func @f(%v: !v, %w: !v, %a: !f, %b: !f) -> !f {
  %r:2 = tf_device.replicate([%a, %b] as %x: !f) {n = 2 : i32} {
    "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
    "tf.AssignVariableOp"(%w, %x) : (!v, !f) -> ()
    %seen = "tf.ReadVariableOp"(%w) : (!v) -> !f
    tf_device.return %seen : !f
  }
  return %r#1 : !f
}
