// A pass that moves effects between functions may not lose them, and one that
// rewrites accesses must keep all other effects.

// RUN: not holm-opt --verify-effects --hoist %s
// RUN: holm-opt --verify-effects --hoist-as-move %s 2>&1 | FileCheck %s
// CHECK: remark: the pass 'hoist-as-move' moves effects between functions

// RUN: not holm-opt --verify-effects --erase-as-move %s 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: not holm-opt --verify-effects --erase-as-access %s 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: lost the effect of 'tf.Flash'

// RUN: sed 's/ {_victim}//; s/_write/_victim/' %s >%t
// RUN: not holm-opt --verify-effects --erase %t
// RUN: holm-opt --verify-effects --erase-as-access %t 2>&1 | FileCheck %s --check-prefix=ACCESS
// ACCESS: remark: the pass 'erase-as-access' rewrites accesses

!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @first(%v: !v, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) {_write} : (!v, tensor<f32>) -> ()
  "tf.Beep"() {_anchor} : () -> ()
  return
}

func.func @second() {
  "tf.Flash"() {_victim} : () -> ()
  return
}
