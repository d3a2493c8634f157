// Passes and analyses follow a loop that they have never heard of, as they do
// those of the bundled dialects.

// RUN: holm-opt --prune-loops --verify-effects=quiet %s 2>&1 | FileCheck %s --check-prefixes=CHECK,WHOLE
// RUN: holm-opt --tf-remove-unused-while-results --verify-effects=quiet %s | FileCheck %s
// RUN: holm-opt --tf-test-side-effect-analysis %s 2>&1 | FileCheck %s --check-prefix=EFFECTS
// RUN: not holm-opt --erase --verify-effects %s 2>&1 | FileCheck %s --check-prefix=ERASED
// RUN: sed 's/{_victim} //; s/{_other}/{_victim}/' %s | not holm-opt --swap-operands --verify-effects 2>&1 | FileCheck %s --check-prefix=SWAPPED

// ERASED: the pass 'erase' lost the effect of 'tf.AssignVariableOp'
// SWAPPED: the pass 'swap-operands' changed how result #0 is computed

!f = tensor<f32>
!i = tensor<i32>
!r = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @outside
// CHECK: "toy.repeat"(%arg0, %arg1) ({
// CHECK-NEXT: ^bb0(%[[ROUND:.*]]: tensor<i32>, %[[X:.*]]: tensor<f32>):
// CHECK-NEXT: %[[STEP:.*]] = "tf.Cast"(%[[ROUND]])
// CHECK-NEXT: %[[NEXT:.*]] = "tf.Sub"(%[[X]], %[[STEP]])
// CHECK-NEXT: "toy.yield"(%[[NEXT]])
// CHECK-NEXT: labels = ["live"]
func.func @outside(%n: !i, %x: !f) -> !f {
  %r:2 = "toy.repeat"(%n, %x, %x) ({
  ^bb0(%round: !i, %dead: !f, %live: !f):
    %step = "tf.Cast"(%round) : (!i) -> !f
    %more = "tf.AddV2"(%dead, %live) : (!f, !f) -> !f
    %next = "tf.Sub"(%live, %step) {_other} : (!f, !f) -> !f
    "toy.yield"(%more, %next) : (!f, !f) -> ()
  }) {labels = ["dead", "live"]} : (!i, !f, !f) -> (!f, !f)
  return %r#1 : !f
}

// The loop writes the variable that it carries, and no other.
func.func @effects(%n: !i, %x: !f) -> (!f, !f, !f, !f) {
  %a = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> !r
  %b = "tf.VarHandleOp"() {container = "", shared_name = "b"} : () -> !r
  %0 = "tf.ReadVariableOp"(%a) : (!r) -> !f
  %1 = "tf.ReadVariableOp"(%b) : (!r) -> !f
  // EFFECTS: :[[@LINE+1]]:8: remark: Predecessors: {2}
  %r = "toy.repeat"(%n, %a) ({
  ^bb0(%round: !i, %v: !r):
    "tf.AssignVariableOp"(%v, %x) {_victim} : (!r, !f) -> ()
    "toy.yield"(%v) : (!r) -> ()
  }) : (!i, !r) -> !r
  // EFFECTS: :[[@LINE+2]]:8: remark: Predecessors: {6}
  // EFFECTS-NOT: :[[@LINE+2]]:8: remark: Predecessors
  %2 = "tf.ReadVariableOp"(%a) : (!r) -> !f
  %3 = "tf.ReadVariableOp"(%b) : (!r) -> !f
  return %0, %1, %2, %3 : !f, !f, !f, !f
}

// CHECK-LABEL: func @lite
// CHECK: "tfl.while"(%arg0) ({
// CHECK-NOT: tfl.sin
// CHECK: tfl.tensors = [{name = "live"}]
func.func @lite(%x: !f) -> !f {
  %r:2 = "tfl.while"(%x, %x) ({
  ^bb0(%dead: !f, %live: !f):
    %go = tfl.less(%live, %live) : (!f, !f) -> tensor<i1>
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%dead: !f, %live: !f):
    %more = "tfl.sin"(%dead) : (!f) -> !f
    %next = "tfl.cos"(%live) : (!f) -> !f
    "tfl.yield"(%more, %next) : (!f, !f) -> ()
  }) {tfl.tensors = [{name = "dead"}, {name = "live"}]} : (!f, !f) -> (!f, !f)
  return %r#1 : !f
}

// WHOLE-LABEL: func @cluster
// WHOLE: "tf_device.cluster_func"(%{{[^,]*}}) <{func = @step}> {input_sharding_configuration = ["b"], output_sharding_configuration = ["d"]}
// WHOLE: @step(%arg0: tensor<f32>) -> tensor<f32>
// WHOLE-NEXT: "tf.Cos"
func.func @cluster(%n: !i, %x: !f) -> !f {
  %r:2 = "toy.repeat"(%n, %x, %x) ({
  ^bb0(%round: !i, %dead: !f, %live: !f):
    %next:2 = "tf_device.cluster_func"(%dead, %live) {func = @step, input_sharding_configuration = ["a", "b"], output_sharding_configuration = ["c", "d"]} : (!f, !f) -> (!f, !f)
    "toy.yield"(%next#0, %next#1) : (!f, !f) -> ()
  }) : (!i, !f, !f) -> (!f, !f)
  return %r#1 : !f
}

func.func private @step(%dead: !f, %live: !f) -> (!f, !f) {
  %0 = "tf.Sin"(%dead) : (!f) -> !f
  %1 = "tf.Cos"(%live) : (!f) -> !f
  return %0, %1 : !f, !f
}
