// RUN: holm-opt --canonicalize %s | FileCheck %s
// RUN: diff <(holm-opt --canonicalize %s) <(holm-opt --canonicalize --canonicalize %s)

!f = tensor<f32>
!c = !tf_executor.control

// CHECK-LABEL: @lone_island
// CHECK-NEXT: %cst = "tf.Const"
// CHECK-NEXT: "tf.Log"(%arg0)
// CHECK-NEXT: %1 = "tf.Mul"(%0, %cst)
// CHECK-NEXT: return %1, %arg0
func.func @lone_island(%x: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %y, %done = tf_executor.island {
      %log = "tf.Log"(%x) : (!f) -> !f
      %two = "tf.Const"() {value = dense<2.0> : !f} : () -> !f
      %twice = "tf.Mul"(%two, %log) : (!f, !f) -> !f
      tf_executor.yield %twice : !f
    }
    %idle = tf_executor.island(%done) wraps "tf.NoOp"() : () -> ()
    tf_executor.fetch %y, %x, %idle : !f, !f, !c
  }
  return %r#0, %r#1 : !f, !f
}

// CHECK-LABEL: @barriers
// CHECK: %[[A:.*]] = tf_executor.island wraps "tf.A"
// CHECK-NEXT: %[[B:.*]] = tf_executor.island wraps "tf.B"
// CHECK-NEXT: %[[C:.*]] = tf_executor.island(%[[A]], %[[B]]) wraps "tf.C"
// CHECK-NEXT: %[[SHARED:.*]] = tf_executor.island(%[[A]], %[[C]]) {
// CHECK: tf_executor.island(%[[SHARED]]) wraps "tf.D"
// CHECK-NEXT: %[[TRIGGER:.*]] = tf_executor.ControlTrigger %[[B]]
// CHECK-NEXT: tf_executor.fetch %[[SHARED]], %[[TRIGGER]] :
func.func @barriers() {
  tf_executor.graph {
    %start = tf_executor.ControlTrigger {}
    %again = tf_executor.ControlTrigger %start
    %a = tf_executor.island(%again) wraps "tf.A"() : () -> ()
    %b = tf_executor.island wraps "tf.B"() : () -> ()
    %both = tf_executor.island(%a, %start, %b) { tf_executor.yield }
    %c = tf_executor.island(%both) wraps "tf.C"() : () -> ()
    %shared = tf_executor.island(%a, %c) { tf_executor.yield }
    %d = tf_executor.island(%shared) wraps "tf.D"() : () -> ()
    %trigger = tf_executor.ControlTrigger %b
    tf_executor.fetch %shared, %again, %trigger : !c, !c, !c
  }
  return
}

// CHECK-LABEL: @renaming_island
// CHECK-NEXT: return %arg1, %arg0
func.func @renaming_island(%x: !f, %y: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %p:3 = tf_executor.island { tf_executor.yield %y, %x : !f, !f }
    %q:3 = tf_executor.island { tf_executor.yield %p#0, %p#1 : !f, !f }
    tf_executor.fetch %q#0, %q#1 : !f, !f
  }
  return %r#0, %r#1 : !f, !f
}

// Each island runs only on one side of the Switch, and must go on doing so.
// CHECK-LABEL: @gates
// CHECK: tf_executor.yield %arg0, %falseOutput
// CHECK: "tf.Identity"(%trueOutput)
// CHECK-NEXT: "tf.Show"
func.func @gates(%x: !f, %p: tensor<i1>) -> !f {
  %r = tf_executor.graph {
    %no, %yes, %c = tf_executor.Switch %x, %p : !f
    %gated:3 = tf_executor.island { tf_executor.yield %x, %no : !f, !f }
    %shown = tf_executor.island {
      %unused = "tf.Identity"(%yes) : (!f) -> !f
      "tf.Show"() : () -> ()
      tf_executor.yield
    }
    %m:3 = tf_executor.Merge %gated#0, %yes : !f
    tf_executor.fetch %m#0 : !f
  }
  return %r : !f
}

// In a module, an op can use its own result.
// CHECK-LABEL: module @cyclic
// CHECK: tf_executor.fetch %0
// CHECK: tf_device.return %1
module @cyclic {
  %0 = tf_executor.graph { tf_executor.fetch %0 : !f }
  %1 = "tf_device.launch"() ({ tf_device.return %1 : !f }) {device = "a"} : () -> !f
}
