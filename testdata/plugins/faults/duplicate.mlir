// RUN: holm-opt --verify-effects --duplicate --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%v: !var, %x: !f) {
  // expected-error@below {{the pass 'duplicate' duplicated the effect of 'tf.AssignAddVariableOp'}}
  "tf.AssignAddVariableOp"(%v, %x) {_victim} : (!var, !f) -> ()
  return
}
