// What arguments and names stand for. The edge from a write to a read shows it.

// RUN: holm-opt --tf-test-side-effect-analysis %s 2>&1 >/dev/null | grep -A1 Predecessors | FileCheck %s --implicit-check-not=apart

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%x: !f, %a: !var, %b: !var, %go: tensor<i1>) {
  %named = "tf.VarHandleOp"() {shared_name = "steps"} : () -> !var
  %unknown = "tf.Mystery"() : () -> !var
  func.call @given_one_twice(%x, %unknown, %unknown) : (!f, !var, !var) -> ()
  func.call @given_both_ways(%x, %a, %b) : (!f, !var, !var) -> ()
  func.call @given_both_ways(%x, %b, %a) : (!f, !var, !var) -> ()
  func.call @opens_what_it_is_given(%x, %named) : (!f, !var) -> ()
  return
}

// CHECK: {passed_on}
func.func private @further_down(%x: !f, %a: !var, %b: !var) {
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %0 = "tf.ReadVariableOp"(%b) {passed_on} : (!var) -> !f
  return
}

func.func private @given_one_twice(%x: !f, %a: !var, %b: !var) {
  func.call @further_down(%x, %a, %b) : (!f, !var, !var) -> ()
  return
}

func.func private @given_both_ways(%x: !f, %a: !var, %b: !var) {
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %0 = "tf.ReadVariableOp"(%b) {apart} : (!var) -> !f
  return
}

// CHECK: {by_name}
func.func private @opens_what_it_is_given(%x: !f, %v: !var) {
  %same = "tf.VarHandleOp"() {shared_name = "steps"} : () -> !var
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  %0 = "tf.ReadVariableOp"(%same) {by_name} : (!var) -> !f
  return
}

// CHECK: {captured}
// CHECK: {after_the_loop}
func.func @loop(%x: !f, %v: !var, %w: !var, %go: tensor<i1>) {
  %r = "tf.WhileRegion"(%v) ({
  ^bb0(%carried: !var):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%carried: !var):
    "tf.AssignVariableOp"(%carried, %x) : (!var, !f) -> ()
    %0 = "tf.ReadVariableOp"(%v) {captured} : (!var) -> !f
    %1 = "tf.ReadVariableOp"(%w) {apart} : (!var) -> !f
    "tf.Yield"(%carried) : (!var) -> ()
  }) {is_stateless = false} : (!var) -> !var
  %2 = "tf.ReadVariableOp"(%v) {after_the_loop} : (!var) -> !f
  return
}

// CHECK: {no_device}
// CHECK: {other_spelling}
func.func @places(%x: !f) {
  %a = "tf.VarHandleOp"() {shared_name = "a", device = "/job:j/replica:0/task:0/device:CPU:0"} : () -> !var
  %a2 = "tf.VarHandleOp"() {shared_name = "a"} : () -> !var
  %b = "tf.VarHandleOp"() {shared_name = "b", device = "/job:j/replica:0/task:0/device:CPU:0"} : () -> !var
  %b2 = "tf.VarHandleOp"() {shared_name = "b", device = "/job:j/task:0/replica:0/cpu:0"} : () -> !var
  %b3 = "tf.VarHandleOp"() {shared_name = "b", device = "/job:j/replica:0/task:1/device:CPU:0"} : () -> !var
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  "tf.AssignVariableOp"(%b, %x) : (!var, !f) -> ()
  %0 = "tf.ReadVariableOp"(%a2) {no_device} : (!var) -> !f
  %1 = "tf.ReadVariableOp"(%b2) {other_spelling} : (!var) -> !f
  %2 = "tf.ReadVariableOp"(%b3) {apart} : (!var) -> !f
  return
}
