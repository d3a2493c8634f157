// RUN: holm-opt %s --tf-promote-resources-to-args | FileCheck %s
// RUN: holm-opt %s --tf-promote-var-handles-to-args | FileCheck %s --check-prefix=HANDLES

!f = tensor<f32>
!r = tensor<!tf_type.resource<!f>>
// CHECK: func @main(%arg0: tensor<f32> {tf.aliasing_output = 0 : i64, tf.resource_name = "a"}) -> (tensor<f32>, tensor<f32> {tf.resource_name = "b"})
// CHECK-NEXT: %[[NEW:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: return %[[NEW]], %[[NEW]]
// HANDLES: func @main(%arg0: {{.*}}"a"}, %arg1: {{.*}}"b"})
// HANDLES-NOT: VarHandleOp
func.func @main() {
  %a = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> !r
  %b = "tf.VarHandleOp"() {container = "", shared_name = "b"} : () -> !r
  %again = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> !r
  %0 = "tf.ReadVariableOp"(%a) : (!r) -> !f
  %1 = "tf.Neg"(%0) : (!f) -> !f
  "tf.AssignVariableOp"(%a, %1) : (!r, !f) -> ()
  %2 = "tf.ReadVariableOp"(%again) : (!r) -> !f
  "tf.AssignVariableOp"(%b, %2) : (!r, !f) -> ()
  return
}
