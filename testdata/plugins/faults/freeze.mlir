// RUN: holm-opt --verify-effects --freeze --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// expected-error@below {{changed how result #0 is computed}}
func.func @main(%x: !f, %go: tensor<i1>) -> !f {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !f):
    %0 = "tf.Sin"(%a) : (!f) -> !f
    "tf.Yield"(%0) : (!f) -> ()
  }) {is_stateless = true, _victim} : (!f) -> !f
  return %r : !f
}
