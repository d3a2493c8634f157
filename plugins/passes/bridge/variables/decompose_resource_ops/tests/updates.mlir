// RUN: holm-opt --tf-device-decompose-resource-ops-in-cluster %s | FileCheck %s
// RUN: holm-opt --tf-device-decompose-resource-ops %s | FileCheck %s --check-prefix=ALL

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// ALL-NOT: AssignAdd
// CHECK-LABEL: func @f
// CHECK-NEXT: tf.AssignAddVariableOp
// CHECK: %[[ACCUM:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[KEPT:.*]] = "tf.Mul"(%[[ACCUM]], %arg2)
// CHECK-NEXT: %[[NEW:.*]] = "tf.AddV2"(%[[KEPT]], %arg3)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[NEW]])
// CHECK-NEXT: %[[STEP:.*]] = "tf.Mul"(%[[NEW]], %arg2)
// CHECK-NEXT: %[[VAR:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[LESS:.*]] = "tf.Sub"(%[[VAR]], %[[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[LESS]])
func.func @f(%v: !v, %accum: !v, %rate: !f, %grad: !f) {
  "tf.AssignAddVariableOp"(%v, %grad) : (!v, !f) -> ()
  "tf_device.cluster"() ({
    "tf.ResourceApplyMomentum"(%v, %accum, %rate, %grad, %rate) : (!v, !v, !f, !f, !f) -> ()
    func.call @frozen_slots(%v, %accum, %grad) : (!v, !v, !f) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func private @frozen_slots
// CHECK-NOT: "tf.AssignVariableOp"(%arg1
// CHECK: "tf.AssignVariableOp"(%arg0
// CHECK-NEXT: return
func.func private @frozen_slots(%v: !v, %accum: !v, %x: !f) {
  "tf.ResourceApplyAdagrad"(%v, %accum, %x, %x) {update_slots = false} : (!v, !v, !f, !f) -> ()
  return
}
