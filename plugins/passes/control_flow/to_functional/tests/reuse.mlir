// RUN: holm-opt --tf-region-control-flow-to-functional %s | FileCheck %s

!f = tensor<f32>
!any = tensor<*xf32>
!b = tensor<i1>
!two = tensor<2xf32>
!three = tensor<3xf32>

func.func private @exact(!f) -> !f
func.func private @loose(!any) -> !f
func.func private @of_three(!three) -> !f
func.func private @less(!f, !f) -> !b
func.func private @step(!f, !f) -> (!f, !f)
func.func private @test_three(!three) -> !b
func.func private @keep(!any) -> !any

// CHECK-LABEL: func @through_casts
// CHECK: "tf.If"(%arg0, %arg1) <{else_branch = @exact, is_stateless = true, then_branch = @loose}>
// CHECK-NEXT: "tf.If"(%arg0, %arg1) <{else_branch = @loose, is_stateless = true, then_branch = @loose}>
func.func @through_casts(%p: !b, %x: !f) {
  %wide = "tf.Cast"(%x) : (!f) -> !any
  %wider = "tf.Cast"(%wide) : (!any) -> !any
  %0 = "tf.IfRegion"(%p) ({
    %r = func.call @loose(%wider) : (!any) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }, {
    %narrow = "tf.Cast"(%wider) : (!any) -> !f
    %r = func.call @exact(%narrow) : (!f) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }) {is_stateless = true} : (!b) -> !f
  %1 = "tf.IfRegion"(%p) ({
    %r = func.call @loose(%wide) : (!any) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }, {
    %r = func.call @loose(%wider) : (!any) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }) {is_stateless = true} : (!b) -> !f
  return
}

// CHECK-LABEL: func @other_arguments
// CHECK-NEXT: "tf.If"(%arg0, %arg1, %arg2) <{else_branch = @other_else,
func.func @other_arguments(%p: !b, %x: !f, %y: !f) {
  %0 = "tf.IfRegion"(%p) ({
    %r = func.call @exact(%x) : (!f) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }, {
    %r = func.call @exact(%y) : (!f) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }) {is_stateless = true} : (!b) -> !f loc("other")
  return
}

// Without the casts, the types would not verify.
// CHECK-LABEL: func @disagreeing_types
// CHECK: then_branch = @odd_then
// CHECK-NEXT: cond = @odd1_cond
func.func @disagreeing_types(%p: !b, %x: !two) {
  %wide = "tf.Cast"(%x) : (!two) -> !any
  %0 = "tf.IfRegion"(%p) ({
    %narrow = "tf.Cast"(%wide) : (!any) -> !three
    %r = func.call @of_three(%narrow) : (!three) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }, {
    %r = func.call @loose(%wide) : (!any) -> !f
    "tf.Yield"(%r) : (!f) -> ()
  }) {is_stateless = true} : (!b) -> !f loc("odd")
  %1 = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !any):
    %narrow = "tf.Cast"(%a) : (!any) -> !three
    %go = func.call @test_three(%narrow) : (!three) -> !b
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !any):
    %r = func.call @keep(%a) : (!any) -> !any
    "tf.Yield"(%r) : (!any) -> ()
  }) {is_stateless = true} : (!two) -> !any loc("odd")
  return
}

// Both calls swap the values, which naming the callees would lose.
// CHECK-LABEL: func @swapped_arguments
// CHECK-NEXT: "tf.While"(%arg0, %arg1) <{body = @swap_body, cond = @swap_cond,
func.func @swapped_arguments(%x: !f, %y: !f) {
  %0:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !f, %b: !f):
    %go = func.call @less(%b, %a) : (!f, !f) -> !b
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f):
    %r:2 = func.call @step(%b, %a) : (!f, !f) -> (!f, !f)
    "tf.Yield"(%r#0, %r#1) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f) loc("swap")
  return
}

// CHECK-LABEL: func @swapped_results
// CHECK-NEXT: "tf.While"(%arg0, %arg1) <{body = @turn_body, cond = @turn_cond,
func.func @swapped_results(%x: !f, %y: !f) {
  %0:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !f, %b: !f):
    %go = func.call @less(%a, %b) : (!f, !f) -> !b
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f):
    %r:2 = func.call @step(%a, %b) : (!f, !f) -> (!f, !f)
    "tf.Yield"(%r#1, %r#0) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f) loc("turn")
  return
}

// CHECK-LABEL: func @cycle_of_casts
// CHECK: "tf.If"({{.*}}then_branch = @exact
func.func @cycle_of_casts(%p: !b) {
  "tf.UnorderedGraph"() ({
    %x = "tf.Cast"(%y) : (!f) -> !f
    %y = "tf.Cast"(%x) : (!f) -> !f
    %0 = "tf.IfRegion"(%p) ({
      %r = func.call @exact(%x) : (!f) -> !f
      "tf.Yield"(%r) : (!f) -> ()
    }, {
      %r = func.call @exact(%x) : (!f) -> !f
      "tf.Yield"(%r) : (!f) -> ()
    }) {is_stateless = true} : (!b) -> !f
  }) : () -> ()
  return
}
