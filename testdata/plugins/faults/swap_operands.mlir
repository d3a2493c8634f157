// RUN: holm-opt --verify-effects --swap-operands --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// expected-error@below {{the pass 'swap-operands' changed how result #1 is computed}}
func.func @main(%x: !f, %y: !f) -> (!f, !f) {
  %0 = "tf.Sub"(%x, %y) {_victim} : (!f, !f) -> !f
  return %x, %0 : !f, !f
}

// -----

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @commutative(%x: !f, %y: !f) -> !f {
  %0 = "tf.AddV2"(%x, %y) {_victim} : (!f, !f) -> !f
  return %0 : !f
}
