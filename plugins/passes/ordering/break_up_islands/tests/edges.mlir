// RUN: holm-opt --tf-executor-break-up-islands %s | FileCheck %s
// RUN: holm-opt --tf-executor-break-up-islands --tf-executor-break-up-islands %s | FileCheck %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @effects(
// CHECK: %[[IN:.*]] = tf_executor.island wraps "tf.Beep"
// CHECK-NEXT: %[[WRITE:.*]] = tf_executor.island(%[[IN]]) wraps "tf.AssignVariableOp"(%arg0
// CHECK-NEXT: %[[X:.*]], %[[READ:.*]] = tf_executor.island(%[[WRITE]]) wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[OTHER:.*]] = tf_executor.island(%[[IN]]) wraps "tf.AssignVariableOp"(%arg1
// CHECK-NEXT: %[[EXIT:.*]] = tf_executor.island(%[[READ]], %[[OTHER]]) wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.island(%[[EXIT]]) wraps "tf.Sin"(%[[X]])
func.func @effects(%v: !var, %w: !var, %x: !f) -> !f {
  %r = tf_executor.graph {
    %in = tf_executor.island wraps "tf.Beep"() : () -> ()
    %y, %c = tf_executor.island(%in) {
      "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
      %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
      "tf.AssignVariableOp"(%w, %x) : (!var, !f) -> ()
      tf_executor.yield %0 : !f
    }
    %z, %d = tf_executor.island wraps "tf.Sin"(%y) : (!f) -> !f
    tf_executor.fetch %z : !f
  }
  return %r : !f
}

// The loop writes the variable through its argument.
// CHECK-LABEL: @loop(
// CHECK: %[[LOOP:[a-z_0-9]*]] = tf_executor.island wraps "tf.WhileRegion"
// CHECK: tf_executor.island(%[[LOOP]]) wraps "tf.ReadVariableOp"
func.func @loop(%v: !var, %x: !f, %go: tensor<i1>) -> !f {
  %r = tf_executor.graph {
    %y, %c = tf_executor.island {
      %0 = "tf.WhileRegion"(%v) ({
      ^bb0(%h: !var):
        "tf.Yield"(%go) : (tensor<i1>) -> ()
      }, {
      ^bb0(%h: !var):
        "tf.AssignAddVariableOp"(%h, %x) : (!var, !f) -> ()
        "tf.Yield"(%h) : (!var) -> ()
      }) {is_stateless = false} : (!var) -> !var
      %1 = "tf.ReadVariableOp"(%v) : (!var) -> !f
      tf_executor.yield %1 : !f
    }
    tf_executor.fetch %y : !f
  }
  return %r : !f
}

// The write and the passed-on argument belong to the true branch, though neither
// uses the Switch.
// CHECK-LABEL: @branch(
// CHECK: %[[NO:.*]], %[[YES:.*]], %{{.*}} = tf_executor.Switch
// CHECK-NEXT: %[[GATE:[a-z_0-9]*]] = tf_executor.island wraps "tf.Identity"(%[[YES]])
// CHECK-NEXT: tf_executor.island(%[[GATE]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: tf_executor.island wraps "tf.Sin"(%[[YES]])
// CHECK-NEXT: %[[HELD:.*]], %{{.*}} = tf_executor.island(%[[GATE]]) wraps "tf.Identity"(%arg1)
// CHECK: tf_executor.Merge %[[NO]], %[[HELD]]
func.func @branch(%v: !var, %x: !f, %p: tensor<i1>) -> !f {
  %r = tf_executor.graph {
    %no, %yes, %s = tf_executor.Switch %x, %p : !f
    %y, %c = tf_executor.island {
      "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
      %0 = "tf.Sin"(%yes) : (!f) -> !f
      tf_executor.yield %x : !f
    }
    %m, %i, %d = tf_executor.Merge %no, %y : !f
    tf_executor.fetch %m : !f
  }
  return %r : !f
}

// CHECK-LABEL: @stateful_conditional(
// CHECK: %[[IF:.*]] = tf_executor.island wraps "tf.If"
// CHECK-NEXT: tf_executor.fetch %[[IF]]
func.func @stateful_conditional(%p: tensor<i1>) {
  tf_executor.graph {
    %c = tf_executor.island wraps "tf.If"(%p) {then_branch = @declared, else_branch = @declared, is_stateless = false} : (tensor<i1>) -> ()
    tf_executor.fetch
  }
  return
}

func.func private @declared()
