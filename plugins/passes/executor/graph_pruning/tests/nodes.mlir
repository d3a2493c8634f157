// RUN: holm-opt --tf-executor-graph-pruning %s | FileCheck %s --implicit-check-not=tf.Unneeded --implicit-check-not=tf.Listed --implicit-check-not=ControlTrigger
// RUN: holm-opt --tf-executor-graph-pruning=ops-to-preserve=tf.Listed,tf_executor.ControlTrigger %s | FileCheck %s --check-prefix=LISTED
// RUN: holm-opt --tf-executor-graph-pruning --mlir-pass-statistics %s -o %t 2>&1 | FileCheck %s --check-prefix=COUNT

// COUNT: 11 nodes-erased

!f = tensor<f32>

// CHECK-LABEL: @edges
// CHECK: tf.ByControl
// CHECK: tf.ByCapture
// CHECK: tf.Fetched
func.func @edges() {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.ByControl"() : () -> ()
    %v, %cv = tf_executor.island wraps "tf.ByCapture"() : () -> !f
    %u, %cu = tf_executor.island wraps "tf.Unneeded"(%v) : (!f) -> !f
    %late = tf_executor.island(%cu) wraps "tf.Unneeded"(%u) : (!f) -> ()
    %done = tf_executor.island(%first) {
      "tf.Scope"() ({
        "tf.Fetched"(%v) : (!f) -> ()
      }) : () -> ()
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// CHECK-LABEL: @back_edge
// CHECK: NextIteration.Source
// CHECK: tf.Step
// CHECK: NextIteration.Sink
func.func @back_edge(%x: !f) -> !f {
  %r = tf_executor.graph {
    %next, %token, %cn = tf_executor.NextIteration.Source : !f
    %m, %index, %cm = tf_executor.Merge %x, %next : !f
    %s, %cs = tf_executor.island wraps "tf.Step"(%m) : (!f) -> !f
    tf_executor.NextIteration.Sink[%token] %s : !f
    tf_executor.fetch %m : !f
  }
  return %r : !f
}

// CHECK-LABEL: @unfetched_loop
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: tf_executor.fetch
func.func @unfetched_loop(%x: !f) {
  tf_executor.graph {
    %next, %token, %cn = tf_executor.NextIteration.Source : !f
    tf_executor.NextIteration.Sink[%token] %x : !f
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @inner_graph_first
func.func @inner_graph_first() {
  tf_executor.graph {
    %v, %cv = tf_executor.island wraps "tf.Unneeded"() : () -> !f
    %done = tf_executor.island {
      tf_executor.graph {
        %c = tf_executor.island wraps "tf.Unneeded"(%v) : (!f) -> ()
        tf_executor.fetch
      }
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// CHECK-LABEL: @sink_in_inner_graph
// CHECK: NextIteration.Source
// CHECK: NextIteration.Sink
func.func @sink_in_inner_graph(%x: !f) -> !f {
  %r = tf_executor.graph {
    %next, %token, %cn = tf_executor.NextIteration.Source : !f
    %c = tf_executor.island {
      tf_executor.graph {
        tf_executor.NextIteration.Sink[%token] %x : !f
        tf_executor.fetch
      }
      tf_executor.yield
    }
    tf_executor.fetch %next : !f
  }
  return %r : !f
}

// CHECK-LABEL: @roots
// CHECK: tf.CheckNumerics
// LISTED-LABEL: @roots
// LISTED: "tf.Unneeded"() {feeds = "listed"}
// LISTED-NEXT: tf.Listed
// LISTED-NEXT: "tf.Unneeded"() {feeds = "trigger"}
// LISTED-NEXT: ControlTrigger
// LISTED-NEXT: tf.CheckNumerics
func.func @roots(%x: !f) {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.Unneeded"() {feeds = "listed"} : () -> ()
    %b = tf_executor.island(%a) wraps "tf.Listed"() : () -> ()
    %c = tf_executor.island wraps "tf.Unneeded"() {feeds = "trigger"} : () -> ()
    %d = tf_executor.ControlTrigger %c
    %e = tf_executor.island wraps "tf.Unneeded"() : () -> ()
    %y, %cy = tf_executor.island wraps "tf.CheckNumerics"(%x) {message = ""} : (!f) -> !f
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @main
// CHECK: tf.MayBeAskedFor
func.func @main() {
  tf_executor.graph {
    %c = tf_executor.island wraps "tf.MayBeAskedFor"() : () -> ()
    tf_executor.fetch
  }
  return
}
