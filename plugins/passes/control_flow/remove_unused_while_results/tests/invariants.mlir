// A value that never changes is replaced by what it started as.

// RUN: holm-opt --tf-remove-unused-while-results %s -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: holm-opt --tf-remove-unused-while-results %t | diff %t -

!f = tensor<f32>
!b = tensor<i1>
!any = tensor<*xf32>

// CHECK-LABEL: @through_identities
// CHECK-NEXT: "tf.WhileRegion"()
// CHECK: "tf.Show"(%arg1)
// CHECK-NOT: tf.Identity
// CHECK: return %arg1
func.func @through_identities(%go: !b, %x: !f) -> !f {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    "tf.Show"(%a) : (!f) -> ()
    %0 = "tf.Identity"(%a) : (!f) -> !f
    %1:2 = "tf.IdentityN"(%go, %0) : (!b, !f) -> (!b, !f)
    "tf.Yield"(%1#1) : (!f) -> ()
  }) {is_stateless = false} : (!f) -> !f
  return %r : !f
}

// CHECK-LABEL: @equal_constants
// CHECK-NEXT: %[[TWO:.*]] = "tf.Const"
// CHECK-NEXT: %[[R:[^:]*]] = "tf.WhileRegion"(%[[TWO]])
// CHECK-NOT: dense<2.0
// CHECK: return %[[TWO]], %[[R]] :
func.func @equal_constants(%go: !b) -> (!f, !f) {
  %two = "tf.Const"() {value = dense<2.0> : !f} : () -> !f
  %r:2 = "tf.WhileRegion"(%two, %two) ({
  ^bb0(%a: !f, %b: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f):
    %same = "tf.Const"() {value = dense<2.0> : !f} : () -> !f
    %other = "tf.Const"() {value = dense<3.0> : !f} : () -> !f
    "tf.Yield"(%same, %other) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f)
  return %r#0, %r#1 : !f, !f
}

// The inner loop reveals %c, which reveals %b, which reveals %a.
// CHECK-LABEL: @one_reveals_the_next
// CHECK-COUNT-2: "tf.WhileRegion"()
// CHECK: return %arg1
func.func @one_reveals_the_next(%go: !b, %x: !f) -> !f {
  %r:3 = "tf.WhileRegion"(%x, %x, %x) ({
  ^bb0(%a: !f, %b: !f, %c: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f, %c: !f):
    %inner = "tf.WhileRegion"(%c) ({
    ^bb0(%d: !f):
      "tf.Yield"(%go) : (!b) -> ()
    }, {
    ^bb0(%d: !f):
      "tf.Yield"(%d) : (!f) -> ()
    }) {is_stateless = true} : (!f) -> !f
    "tf.Yield"(%b, %c, %inner) : (!f, !f, !f) -> ()
  }) {is_stateless = true} : (!f, !f, !f) -> (!f, !f, !f)
  return %r#0 : !f
}

// CHECK-LABEL: @other_type_inside
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%arg1) {{.*}} -> tensor<*xf32>
// CHECK-NEXT: "tf.WhileRegion"()
// CHECK: "tf.Show"(%[[CAST]])
// CHECK: return %arg1
func.func @other_type_inside(%go: !b, %x: !f) -> !f {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !any):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !any):
    "tf.Show"(%a) : (!any) -> ()
    "tf.Yield"(%a) : (!any) -> ()
  }) {is_stateless = false} : (!f) -> !f
  return %r : !f
}

// The value stays for its result's type, so the condition still forwards it.
// CHECK-LABEL: @other_result_type
// CHECK-NEXT: %[[R:.*]] = "tf.WhileRegion"(%arg0)
// CHECK-NEXT: ^bb0(%[[A:.*]]: tensor<f32>):
// CHECK-NEXT: %[[GO:.*]] = "tf.Test"(%arg0)
// CHECK-NEXT: "tf.Yield"(%[[GO]], %[[A]])
// CHECK: return %[[R]]
func.func @other_result_type(%x: !f) -> !any {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    %go = "tf.Test"(%a) : (!f) -> !b
    "tf.Yield"(%go, %a) : (!b, !f) -> ()
  }, {
  ^bb0(%a: !f):
    "tf.Yield"(%a) : (!f) -> ()
  }) {is_stateless = false} : (!f) -> !any
  return %r : !any
}

// CHECK-LABEL: @use_written_before_definition
// CHECK: "tf.WhileRegion"()
// CHECK: return %arg1
// CHECK: "tf.WhileRegion"()
func.func @use_written_before_definition(%go: !b, %x: !f) -> !f {
  cf.br ^early
^late:
  %second = "tf.WhileRegion"(%first) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    "tf.Yield"(%a) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  return %second : !f
^early:
  %first = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    "tf.Yield"(%a) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  cf.br ^late
}
