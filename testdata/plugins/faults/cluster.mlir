// RUN: holm-opt --verify-effects --cluster --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// The write sinks into a launch below the read.
func.func @main(%v: !var, %x: !f) -> (!f, !f) {
  // expected-note@below {{came first}}
  "tf.AssignVariableOp"(%v, %x) {_victim} : (!var, !f) -> ()
  // expected-error@below {{lets 'tf.ReadVariableOp' run before 'tf.AssignVariableOp'}}
  %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
  %1 = "tf.Sin"(%x) {_anchor} : (!f) -> !f
  return %0, %1 : !f, !f
}
