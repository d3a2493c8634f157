// A pass that replaces pure values must still keep effects and their order.

// RUN: holm-opt --verify-effects --cse --fold --canonicalize %s 2>&1 | FileCheck %s --check-prefix=FOLD
// FOLD: remark: the pass 'fold' replaces pure values
// FOLD-NOT: tf.Neg

// RUN: not holm-opt --verify-effects --erase-as-fold %s 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: error: in @main, the pass 'erase-as-fold' lost the effect of 'tf.AssignVariableOp'

// RUN: not holm-opt --verify-effects --hoist-as-fold %s 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: error: in @main, the pass 'hoist-as-fold' lets 'tf.AssignVariableOp' run before 'tf.AssignVariableOp'

// The pass after it is held to the values again.
// RUN: sed 's/tf.Sub"(%%x, %%one)/& {_victim}/; s/ {_victim} : (!v/ : (!v/' %s >%t
// RUN: not holm-opt --verify-effects --fold --swap-operands %t 2>&1 | FileCheck %s --check-prefix=NEXT
// NEXT: the pass 'swap-operands' changed how result #0 is computed

!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @main(%v: !v, %x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %minus = "tf.Neg"(%one) {_folds_to = dense<-1.0> : tensor<f32>} : (tensor<f32>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %minus) {_anchor} : (!v, tensor<f32>) -> ()
  "tf.AssignVariableOp"(%v, %x) {_victim} : (!v, tensor<f32>) -> ()
  %less = "tf.Less"(%x, %minus) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  "tf.IfRegion"(%less) ({
    "tf.AssignVariableOp"(%v, %minus) : (!v, tensor<f32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  %r = "tf.Sub"(%x, %one) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
