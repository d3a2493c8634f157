// The pass must leave this file as it is.

// RUN: holm-opt %s -o %t
// RUN: holm-opt --tf-remove-unused-while-results %s | diff %t -

!f = tensor<f32>
!b = tensor<i1>
!var = tensor<!tf_type.resource<tensor<f32>>>
!ref = tensor<!tf_type.f32ref>

func.func @predicate_depends_on_both(%x: !f, %y: !f) {
  %r:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !f, %b: !f):
    %go = "tf.IsFinite"(%a) : (!f) -> !b
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f):
    %0 = "tf.Square"(%b) : (!f) -> !f
    "tf.Yield"(%b, %0) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f)
  return
}

func.func @effect_in_a_region_marked_stateless(%go: !b, %x: !f, %v: !var) {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    "tf.IfRegion"(%go) ({
      "tf.AssignVariableOp"(%v, %a) : (!var, !f) -> ()
      "tf.Yield"() : () -> ()
    }, {
      "tf.Yield"() : () -> ()
    }) {is_stateless = true} : (!b) -> ()
    %0 = "tf.Sin"(%a) : (!f) -> !f
    "tf.Yield"(%0) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  return
}

func.func @swapped_values_change(%go: !b, %x: !f, %y: !f) -> !f {
  %r:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !f, %b: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f):
    "tf.Yield"(%b, %a) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f)
  return %r#0 : !f
}

// The result is %x if the loop never runs.
func.func @overwritten_from_outside(%go: !b, %x: !f, %y: !f) -> !f {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    "tf.Yield"(%y) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  return %r : !f
}

func.func @snapshots_of_a_reference_differ(%go: !b, %ref: !ref) -> !f {
  %before = "tf.Identity"(%ref) : (!ref) -> !f
  %r = "tf.WhileRegion"(%before) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    "tf.Bump"(%ref) : (!ref) -> ()
    %after = "tf.Identity"(%ref) : (!ref) -> !f
    "tf.Yield"(%after) : (!f) -> ()
  }) {is_stateless = false} : (!f) -> !f
  return %r : !f
}

func.func @passed_to_a_block_beside_other_dead_code(%go: !b, %x: !f) -> !f {
  %unrelated = "tf.Log"(%x) : (!f) -> !f
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    %0 = "tf.Sin"(%a) : (!f) -> !f
    "tf.Yield"(%0) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  cf.br ^exit(%r : !f)
^exit(%y: !f):
  return %y : !f
}

func.func private @declared(!f) -> !f
