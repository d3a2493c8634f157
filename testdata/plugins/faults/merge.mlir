// RUN: holm-opt --verify-effects --merge --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// expected-error@below {{changed how result #0 is computed}}
func.func @stale(%v: !var, %x: !f) -> !f {
  %0 = "tf.ReadVariableOp"(%v) {_anchor} : (!var) -> !f
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  %1 = "tf.ReadVariableOp"(%v) {_victim} : (!var) -> !f
  return %1 : !f
}

// -----

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @fresh(%v: !var, %w: !var, %x: !f) -> !f {
  %0 = "tf.ReadVariableOp"(%v) {_anchor} : (!var) -> !f
  "tf.AssignVariableOp"(%w, %x) : (!var, !f) -> ()
  %1 = "tf.ReadVariableOp"(%v) {_victim} : (!var) -> !f
  return %1 : !f
}
