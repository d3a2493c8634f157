// RUN: holm-opt --tf-executor-island-coarsening %s | FileCheck %s

!f = tensor<f32>
!p = tensor<i1>

// A loop that is entered also exits.
// CHECK-LABEL: @after_a_loop
// CHECK:      "tf.Next"
// CHECK-NEXT: {{^ *(%[0-9]+ = )?}}"tf.Use"
func.func @after_a_loop(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %s, %c8 = tf_executor.island wraps "tf.Step"(%v) : (!f) -> !f
    tf_executor.NextIteration.Sink[%token] %s : !f
    %out, %c7 = tf_executor.Exit %done : !f
    %k, %c20 = tf_executor.island wraps "tf.Next"() : () -> !f
    %c21 = tf_executor.island wraps "tf.Use"(%out, %k) : (!f, !f) -> ()
    tf_executor.fetch
  }
  return
}

// This one can stop without exiting.
// CHECK-LABEL: @after_a_broken_loop
// CHECK: wraps "tf.Next"
// CHECK: wraps "tf.Use"
func.func @after_a_broken_loop(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %ok, %c8 = tf_executor.island wraps "tf.Check"(%v) : (!f) -> !p
    %stop, %s, %c9 = tf_executor.Switch %v, %ok : !f
    tf_executor.NextIteration.Sink[%token] %s : !f
    %out, %c7 = tf_executor.Exit %done : !f
    %k, %c20 = tf_executor.island wraps "tf.Next"() : () -> !f
    %c21 = tf_executor.island wraps "tf.Use"(%out, %k) : (!f, !f) -> ()
    tf_executor.fetch
  }
  return
}

// tf.Count runs once more than the body does.
// CHECK-LABEL: @constant_enter
// CHECK: wraps "tf.Count"
// CHECK: wraps "tf.Step"
func.func @constant_enter(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %fixed, %c2 = tf_executor.Enter %x frame "loop" constant : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %n, %c8 = tf_executor.island wraps "tf.Count"(%fixed) : (!f) -> !f
    %s, %c9 = tf_executor.island wraps "tf.Step"(%v, %n) : (!f, !f) -> !f
    tf_executor.NextIteration.Sink[%token] %s : !f
    %out, %c7 = tf_executor.Exit %done : !f
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @every_iteration
// CHECK:      "tf.Count"
// CHECK-NEXT: {{^ *(%[0-9]+ = )?}}"tf.Watch"
func.func @every_iteration(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %fixed, %c2 = tf_executor.Enter %x frame "loop" constant : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %n, %c9 = tf_executor.island wraps "tf.Count"(%fixed) : (!f) -> !f
    %c10 = tf_executor.island wraps "tf.Watch"(%m, %n) : (!f, !f) -> ()
    tf_executor.NextIteration.Sink[%token] %v : !f
    %out, %c7 = tf_executor.Exit %done : !f
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @first_iteration
// CHECK: wraps "tf.Count"
// CHECK: wraps "tf.Once"
func.func @first_iteration(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %fixed, %c2 = tf_executor.Enter %x frame "loop" constant : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %n, %c9 = tf_executor.island wraps "tf.Count"(%fixed) : (!f) -> !f
    %c10 = tf_executor.island wraps "tf.Once"(%first, %n) : (!f, !f) -> ()
    tf_executor.NextIteration.Sink[%token] %v : !f
    %out, %c7 = tf_executor.Exit %done : !f
    tf_executor.fetch
  }
  return
}

// A trigger does not fire in the iterations in which its input never comes.
// CHECK-LABEL: @trigger_in_first_iteration
// CHECK: wraps "tf.Count"
// CHECK: wraps "tf.Once"
func.func @trigger_in_first_iteration(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %fixed, %c2 = tf_executor.Enter %x frame "loop" constant : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %go = tf_executor.ControlTrigger %c1
    %n, %c9 = tf_executor.island wraps "tf.Count"(%fixed) : (!f) -> !f
    %c10 = tf_executor.island(%go) wraps "tf.Once"(%n) : (!f) -> ()
    tf_executor.NextIteration.Sink[%token] %v : !f
    %out, %c7 = tf_executor.Exit %done : !f
    tf_executor.fetch
  }
  return
}

// Gradient loops make both sides wait for one node, as here.
// CHECK-LABEL: @both_sides_wait
// CHECK: wraps "tf.NoOp"
// CHECK: wraps "tf.Step"
// CHECK: wraps "tf.Last"
func.func @both_sides_wait(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %sync = tf_executor.island(%c6) wraps "tf.NoOp"() : () -> ()
    %s, %c8 = tf_executor.island(%sync) wraps "tf.Step"(%v) : (!f) -> !f
    %c9 = tf_executor.island(%sync) wraps "tf.Last"(%done) : (!f) -> ()
    tf_executor.NextIteration.Sink[%token] %s : !f
    %out, %c7 = tf_executor.Exit %done : !f
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @frames_stay_apart
// CHECK: wraps "tf.Inside"
// CHECK: "tf.Outside"
func.func @frames_stay_apart(%x: !f) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !f
    %first, %c1 = tf_executor.Enter %x frame "loop" : !f
    %m, %i, %c3 = tf_executor.Merge %first, %back : !f
    %test, %c4 = tf_executor.island wraps "tf.Less"(%m, %m) : (!f, !f) -> !p
    %again, %c5 = tf_executor.LoopCond %test : !p
    %done, %v, %c6 = tf_executor.Switch %m, %again : !f
    %in = tf_executor.island wraps "tf.Inside"(%m) : (!f) -> ()
    tf_executor.NextIteration.Sink[%token] %v : !f
    %out, %c7 = tf_executor.Exit %done : !f
    %end = tf_executor.island wraps "tf.Outside"(%x) : (!f) -> ()
    tf_executor.fetch %in, %end : !tf_executor.control, !tf_executor.control
  }
  return
}
