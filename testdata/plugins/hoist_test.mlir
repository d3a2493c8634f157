// RUN: holm-opt --hoist --verify-effects=quiet %s | FileCheck %s

!f = tensor<f32>
!i = tensor<i32>
!r = tensor<!tf_type.resource<tensor<f32>>>

// Only what is pure, and takes nothing that changes, leaves a region.
// CHECK-LABEL: @regions
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"(%arg1)
// CHECK-NEXT: %[[COS:.*]] = "tf.Cos"(%[[SIN]])
// CHECK-NEXT: "toy.repeat"
// CHECK-NEXT: ^bb0
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.Neg"
// CHECK-NEXT: "tf.GatherV2"
// CHECK-NEXT: "tf.AddV2"(%{{.*}}, %[[COS]])
func.func @regions(%n: !i, %w: !f, %v: !r) -> !f {
  %r:2 = "toy.repeat"(%n, %w, %w) ({
  ^bb0(%round: !i, %sum: !f, %same: !f):
    %read = "tf.ReadVariableOp"(%v) : (!r) -> !f
    %sin = "tf.Sin"(%same) : (!f) -> !f
    %back = "tf.Neg"(%round) : (!i) -> !i
    %cos = "tf.Cos"(%sin) : (!f) -> !f
    %risky = "tf.GatherV2"(%w, %n, %n) : (!f, !i, !i) -> !f
    %next = "tf.AddV2"(%sum, %cos) : (!f, !f) -> !f
    "toy.yield"(%next, %same) : (!f, !f) -> ()
  }) : (!i, !f, !f) -> (!f, !f)
  return %r#0 : !f
}

// A loop with functions carries the value in, through copies of those that it
// shares.
// CHECK-LABEL: @graph
// CHECK: %[[TWO:.*]] = "tf.Const"
// CHECK-NEXT: %[[TWICE:.*]] = "tf.Mul"(%arg1, %[[TWO]]) {device = "/device:CPU:0"
// CHECK-NEXT: "tf.While"(%arg0, %arg1, %[[TWICE]]) <{body = @body_0, cond = @cond,
// CHECK-SAME: _num_original_outputs = 3
func.func @graph(%x: !f, %w: !f) -> !f {
  %out = tf_executor.graph {
    %r:2, %c = tf_executor.island wraps "tf.While"(%x, %w) {cond = @cond, body = @body, is_stateless = true, _num_original_outputs = 2, device = "/device:CPU:0", graphdef.name = "while"} : (!f, !f) -> (!f, !f)
    tf_executor.fetch %r#0 : !f
  }
  return %out : !f
}

// CHECK-LABEL: @cond(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<f32>)
func.func private @cond(%x: !f, %w: !f) -> tensor<i1> {
  %go = "tf.IsFinite"(%x) : (!f) -> tensor<i1>
  return %go : tensor<i1>
}

// CHECK-LABEL: @body(
// CHECK: "tf.Mul"
// CHECK-LABEL: private @body_0(
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: "tf.AddV2"(%arg0, %arg2)
// CHECK-NEXT: "tf.Identity"(%arg1)
// CHECK: return %0#0, %0#1, %arg2
func.func @body(%x: !f, %w: !f) -> (!f, !f) {
  %out:2 = tf_executor.graph {
    %two, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<2.0> : !f} : () -> !f
    %twice, %c1 = tf_executor.island wraps "tf.Mul"(%w, %two) : (!f, !f) -> !f
    %next, %c2 = tf_executor.island wraps "tf.AddV2"(%x, %twice) : (!f, !f) -> !f
    %same, %c3 = tf_executor.island wraps "tf.Identity"(%w) : (!f) -> !f
    tf_executor.fetch %next, %same : !f, !f
  }
  return %out#0, %out#1 : !f, !f
}
