// A handle is no pure value: a write must stay with its variable.

// RUN: not holm-opt --verify-effects --merge-as-fold %s 2>&1 | FileCheck %s
// CHECK: the pass 'merge-as-fold' changed the operands, the attributes or the condition of 'tf.AssignVariableOp'

!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @main(%x: tensor<f32>) {
  %a = "tf.VarHandleOp"() {container = "", shared_name = "a", _anchor} : () -> !v
  %b = "tf.VarHandleOp"() {container = "", shared_name = "b", _victim} : () -> !v
  "tf.AssignVariableOp"(%b, %x) : (!v, tensor<f32>) -> ()
  return
}
