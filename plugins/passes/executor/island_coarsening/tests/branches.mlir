// RUN: holm-opt --tf-executor-island-coarsening %s | FileCheck %s
// RUN: holm-opt --tf-executor-island-coarsening --mlir-pass-statistics %s -o %t 2>&1 | FileCheck %s --check-prefix=COUNT

// COUNT: 9 islands-merged
// COUNT: 9 graphs-guarded

!f = tensor<f32>
!p = tensor<i1>
!c = !tf_executor.control

// CHECK-LABEL: @feeds_both_sides
// CHECK:      wraps "tf.Neg"
// CHECK-NEXT: wraps "tf.Sub"
// CHECK-NEXT: tf_executor.island {
// CHECK-NEXT:   tf.Mul
// CHECK-NEXT:   tf.Exp
// CHECK:      %[[M:.*]], %{{.*}}, %{{.*}} = tf_executor.Merge
// CHECK-NEXT: tf_executor.fetch %[[M]]
func.func @feeds_both_sides(%p: !p, %x: !f) -> !f {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %k, %c1 = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %a, %c2 = tf_executor.island wraps "tf.Sub"(%no, %k) : (!f, !f) -> !f
    %b, %c3 = tf_executor.island wraps "tf.Mul"(%yes, %k) : (!f, !f) -> !f
    %e, %c4 = tf_executor.island wraps "tf.Exp"(%b) : (!f) -> !f
    %m, %i, %c5 = tf_executor.Merge %a, %e : !f
    tf_executor.fetch %m : !f
  }
  return %r : !f
}

// Nothing shows that tf.Neg no longer runs when %p is false.
// CHECK-LABEL: @pure_producer
// CHECK:      tf_executor.island {
// CHECK-NEXT:   tf.Neg
// CHECK-NEXT:   tf.Mul
func.func @pure_producer(%p: !p, %x: !f) -> !f {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %k, %c1 = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %b, %c2 = tf_executor.island wraps "tf.Mul"(%yes, %k) : (!f, !f) -> !f
    %m, %i, %c3 = tf_executor.Merge %no, %b : !f
    tf_executor.fetch %m : !f
  }
  return %r : !f
}

// CHECK-LABEL: @producer_with_effects
// CHECK:      wraps "tf.Next"
// CHECK-NEXT: wraps "tf.Mul"
func.func @producer_with_effects(%p: !p, %x: !f) -> !f {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %k, %c1 = tf_executor.island wraps "tf.Next"() : () -> !f
    %b, %c2 = tf_executor.island wraps "tf.Mul"(%yes, %k) : (!f, !f) -> !f
    %m, %i, %c3 = tf_executor.Merge %no, %b : !f
    tf_executor.fetch %m : !f
  }
  return %r : !f
}

// CHECK-LABEL: @fetched_control_may_be_dead
// CHECK:      %[[LOGGED:.*]] = tf_executor.island wraps "tf.Note1"
// CHECK-NEXT: tf_executor.fetch %arg1, %[[LOGGED]]
func.func @fetched_control_may_be_dead(%p: !p, %x: !f) -> !f {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %c1 = tf_executor.island wraps "tf.Note1"(%yes) : (!f) -> ()
    tf_executor.fetch %x, %c1 : !f, !c
  }
  return %r : !f
}

// CHECK-LABEL: @all_cases_merged
// CHECK:      tf_executor.island {
// CHECK-NEXT:   tf.Next
// CHECK-NEXT:   tf.Use
func.func @all_cases_merged(%n: tensor<i32>, %x: !f) {
  tf_executor.graph {
    %case:3, %c0 = tf_executor._SwitchN %x, %n of 3 : !f
    %m, %i, %c1 = tf_executor.Merge %case#2, %case#0, %case#1 : (!f, !f, !f) -> (!f, tensor<i32>, !c)
    %k, %c2 = tf_executor.island wraps "tf.Next"() : () -> !f
    %c3 = tf_executor.island wraps "tf.Use"(%m, %k) : (!f, !f) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @one_case_missing
// CHECK:      wraps "tf.Next"
// CHECK-NEXT: wraps "tf.Use"
func.func @one_case_missing(%n: tensor<i32>, %x: !f) {
  tf_executor.graph {
    %case:3, %c0 = tf_executor._SwitchN %x, %n of 3 : !f
    %m, %i, %c1 = tf_executor.Merge %case#0, %case#1 : !f
    %k, %c2 = tf_executor.island wraps "tf.Next"() : () -> !f
    %c3 = tf_executor.island wraps "tf.Use"(%m, %k) : (!f, !f) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @predicates
// CHECK:      tf_executor.island {
// CHECK-NEXT:   tf.OnP
// CHECK-NEXT:   tf.OnPAgain
// CHECK:      wraps "tf.OnQ"
func.func @predicates(%p: !p, %q: !p, %x: !f) {
  tf_executor.graph {
    %a:2, %c0 = tf_executor.Switch %x, %p : !f
    %b:2, %c1 = tf_executor.Switch %x, %p : !f
    %d:2, %c2 = tf_executor.Switch %x, %q : !f
    %c3 = tf_executor.island wraps "tf.OnP"(%a#1) : (!f) -> ()
    %c4 = tf_executor.island(%c3) wraps "tf.OnPAgain"(%b#1) : (!f) -> ()
    %c5 = tf_executor.island(%c4) wraps "tf.OnQ"(%d#1) : (!f) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @trigger_revives
// CHECK:      tf_executor.island(%{{.*}}) {
// CHECK-NEXT:   tf.Next
// CHECK-NEXT:   tf.Use
func.func @trigger_revives(%p: !p, %x: !f) {
  tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %c1 = tf_executor.island wraps "tf.Then"(%yes) : (!f) -> ()
    %go = tf_executor.ControlTrigger %c1
    %k, %c2 = tf_executor.island wraps "tf.Next"() : () -> !f
    %c3 = tf_executor.island(%go) wraps "tf.Use"(%k) : (!f) -> ()
    tf_executor.fetch
  }
  return
}

// The Merge would still be live, but would give another value.
// CHECK-LABEL: @merge_input
// CHECK:      wraps "tf.Neg"
// CHECK-NEXT: wraps "tf.Mul"
func.func @merge_input(%p: !p, %x: !f) -> !f {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %k, %c1 = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %b, %c2 = tf_executor.island wraps "tf.Mul"(%yes, %k) : (!f, !f) -> !f
    %m, %i, %c3 = tf_executor.Merge %k, %no : !f
    tf_executor.fetch %m : !f
  }
  return %r : !f
}

// CHECK-LABEL: @unconnected
// CHECK:      tf_executor.island {
// CHECK-NEXT:   tf.Neg
// CHECK-NEXT:   tf.Exp
// CHECK-NEXT:   yield
// CHECK:      wraps "tf.Stray"
// CHECK:      tf_executor.island {
// CHECK-NEXT:   tf.Else
// CHECK-NEXT:   tf.More
// CHECK:      wraps "tf.Then"
func.func @unconnected(%p: !p, %x: !f) {
  tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %s:2, %c1 = tf_executor.Switch %a, %p : !f
    %c2 = tf_executor.island wraps "tf.Stray"() : () -> ()
    %b, %c3 = tf_executor.island wraps "tf.Exp"(%x) : (!f) -> !f
    %t:2, %c4 = tf_executor.Switch %b, %p : !f
    %c5 = tf_executor.island wraps "tf.Else"(%s#0) : (!f) -> ()
    %c6 = tf_executor.island(%c5) wraps "tf.More"() : () -> ()
    %c7 = tf_executor.island wraps "tf.Then"(%t#1) : (!f) -> ()
    tf_executor.fetch %c6, %c7 : !c, !c
  }
  return
}

// The fetch takes the Merge's result directly, so that does not hold tf.Exp.
// CHECK-LABEL: @fetched_beside_a_merge
// CHECK:      tf_executor.island {
// CHECK-NEXT:   tf.Source
// CHECK-NEXT:   tf.Exp
// CHECK:      tf_executor.Merge
// CHECK-NEXT: tf_executor.fetch
func.func @fetched_beside_a_merge(%p: !p) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %x, %c0 = tf_executor.island wraps "tf.Source"() : () -> !f
    %no, %yes, %c1 = tf_executor.Switch %x, %p : !f
    %k, %c2 = tf_executor.island wraps "tf.Count"() : () -> !f
    %a, %c3 = tf_executor.island wraps "tf.Mul"(%no, %k) : (!f, !f) -> !f
    %m, %i, %c4 = tf_executor.Merge %a, %yes : !f
    %e, %c5 = tf_executor.island wraps "tf.Exp"(%x) : (!f) -> !f
    tf_executor.fetch %m, %e : !f, !f
  }
  return %r#0, %r#1 : !f, !f
}

// CHECK-LABEL: @fetched_in_one_branch
// CHECK:      tf_executor.island {
// CHECK-NEXT:   tf.Note
// CHECK-NEXT:   tf.Keep
// CHECK-NEXT:   yield
// CHECK:      wraps "tf.Stray"
// CHECK-NEXT: wraps "tf.Else"
func.func @fetched_in_one_branch(%p: !p, %x: !f) {
  tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
    %c1 = tf_executor.island wraps "tf.Note"(%yes) : (!f) -> ()
    %c2 = tf_executor.island wraps "tf.Stray"(%yes) : (!f) -> ()
    %c3 = tf_executor.island wraps "tf.Else"(%no) : (!f) -> ()
    %c4 = tf_executor.island wraps "tf.Keep"(%yes) : (!f) -> ()
    tf_executor.fetch %c1, %c3, %c4 : !c, !c, !c
  }
  return
}
