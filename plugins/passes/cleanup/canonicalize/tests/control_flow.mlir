// RUN: holm-opt --canonicalize %s | FileCheck %s

!f = tensor<f32>
!u = tensor<*xf32>
!p = tensor<i1>
!i = tensor<i32>

func.func private @first(!f) -> !f
func.func private @last(!f) -> !f

// CHECK-LABEL: @functional
// CHECK-NEXT: "tf.PartitionedCall"(%arg0) <{{.*}} f = @last}> {_mark, device = "a"} :
// CHECK-NEXT: "tf.StatefulPartitionedCall"(%0) <{{.*}} f = @last}> :
// CHECK-NEXT: "tf.If"(%arg1, %1) <{{.*}} then_branch = @first}> :
func.func @functional(%x: !f, %p: !p) -> !f {
  %no = "tf.Const"() {value = dense<false> : !p} : () -> !p
  %stray = "tf.Const"() {value = dense<-3> : !i} : () -> !i
  %0 = "tf.If"(%no, %x) {then_branch = @first, else_branch = @last, is_stateless = true, device = "a", _mark, _read_only_resource_inputs = [1]} : (!p, !f) -> !f
  %1 = "tf.Case"(%stray, %0) {branches = [@first, @last], is_stateless = false} : (!i, !f) -> !f
  %2 = "tf.If"(%p, %1) {then_branch = @first, else_branch = @last, is_stateless = true, output_shapes = []} : (!p, !f) -> !f
  return %2 : !f
}

// A tensor that is not a scalar counts as true unless it is empty.
// CHECK-LABEL: @vector_predicate
// CHECK: "tf.If"
func.func @vector_predicate(%x: !f) -> !f {
  %no = "tf.Const"() {value = dense<false> : tensor<1xi1>} : () -> tensor<1xi1>
  %0 = "tf.If"(%no, %x) {then_branch = @first, else_branch = @last, is_stateless = true} : (tensor<1xi1>, !f) -> !f
  return %0 : !f
}

// CHECK-LABEL: @regions
// CHECK-NEXT: %0 = "tf.Sin"(%arg0)
// CHECK-NEXT: %1 = "tf.Cast"(%0)
// CHECK-NEXT: return %1
func.func @regions(%x: !f) -> !u {
  %yes = "tf.Const"() {value = dense<true> : !p} : () -> !p
  %r = "tf.IfRegion"(%yes) ({
    %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
    %s = "tf.CaseRegion"(%zero) ({
      %sin = "tf.Sin"(%x) : (!f) -> !f
      "tf.Yield"(%sin) : (!f) -> ()
    }, {
      "tf.Yield"(%x) : (!f) -> ()
    }) {is_stateless = true} : (!i) -> !f
    "tf.Yield"(%s) : (!f) -> ()
  }, {
    "tf.Show"(%x) : (!f) -> ()
    "tf.Yield"(%x) : (!f) -> ()
  }) {is_stateless = false} : (!p) -> !u
  return %r : !u
}

// The result on which the branches disagree does not hold up the other.
// CHECK-LABEL: @common_result
// CHECK: "tf.Yield"(%arg0) :
// CHECK: "tf.Yield"(%arg1) :
// CHECK: return %0, %arg1
func.func @common_result(%x: !f, %y: !f, %p: !p) -> (!f, !f) {
  %r:2 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%x, %y) : (!f, !f) -> ()
  }, {
    "tf.Yield"(%y, %y) : (!f, !f) -> ()
  }) {is_stateless = true} : (!p) -> (!f, !f)
  return %r#0, %r#1 : !f, !f
}

// The flag never changes, so the conditional on it can go too.
// CHECK-LABEL: @loop
// CHECK-NEXT: %0 = "tf.Cast"(%arg0)
// CHECK-NEXT: "tf.WhileRegion"(%0)
// CHECK-NOT: tf.IfRegion
// CHECK: %[[NEXT:.*]] = "tf.Sin"(%arg2)
// CHECK-NEXT: "tf.Yield"(%[[NEXT]]) :
func.func @loop(%x: !f, %go: !p) -> !u {
  %yes = "tf.Const"() {value = dense<true> : !p} : () -> !p
  %r:3 = "tf.WhileRegion"(%x, %yes, %x) ({
  ^bb0(%a: !u, %flag: !p, %dead: !f):
    "tf.Yield"(%go) : (!p) -> ()
  }, {
  ^bb0(%a: !u, %flag: !p, %dead: !f):
    %next = "tf.IfRegion"(%flag) ({
      %sin = "tf.Sin"(%a) : (!u) -> !u
      "tf.Yield"(%sin) : (!u) -> ()
    }, {
      "tf.Yield"(%a) : (!u) -> ()
    }) {is_stateless = true} : (!p) -> !u
    %cos = "tf.Cos"(%dead) : (!f) -> !f
    "tf.Yield"(%next, %flag, %cos) : (!u, !p, !f) -> ()
  }) {is_stateless = true} : (!f, !p, !f) -> (!u, !p, !f)
  return %r#0 : !u
}
