// RUN: holm-opt --xla-bridge %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: %[[OLD:.*]], %{{.*}} = {{.*}}"tf.ReadVariableOp"(%arg0)
// CHECK: %[[NEW:.*]], %{{.*}} = {{.*}}"tf.XlaLaunch"(%[[OLD]], %arg1)
// CHECK: "tf.AssignVariableOp"(%arg0, %[[NEW]])
// CHECK: func private
// CHECK: "tf.Sub"(%arg0, %arg1)
func.func @f(%v: !v, %x: !f) {
  "tf.StatefulPartitionedCall"(%v, %x) {f = @g, config = "", config_proto = "", executor_type = "", _XlaMustCompile = true} : (!v, !f) -> ()
  return
}
func.func private @g(%v: !v, %x: !f) {
  "tf.AssignSubVariableOp"(%v, %x) : (!v, !f) -> ()
  return
}
