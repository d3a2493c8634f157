// RUN: holm-opt %s --split-input-file --functionalize-control-flow --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @simple
// CHECK: "tf.If"(%arg1, %arg0)
// CHECK-SAME: else_branch = @else, is_stateless = true, then_branch = @then
// CHECK-NOT: Switch
// CHECK: func private @else
// CHECK: "tf.Abs"(%arg0)
// CHECK: dense<1> : tensor<i32>
// CHECK: func private @then
// CHECK: "tf.Neg"(%arg0)
// CHECK: dense<0> : tensor<i32>
func.func @simple(%x: tensor<f32>, %p: tensor<i1>) -> (tensor<f32>, tensor<i32>) {
  %r:2 = tf_executor.graph {
    %f, %t, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    %a, %c1 = tf_executor.island wraps "tf.Neg"(%t) : (tensor<f32>) -> tensor<f32>
    %b, %c2 = tf_executor.island wraps "tf.Abs"(%f) : (tensor<f32>) -> tensor<f32>
    %m, %i, %c3 = tf_executor.Merge %a, %b : tensor<f32>
    tf_executor.fetch %m, %i : tensor<f32>, tensor<i32>
  }
  return %r#0, %r#1 : tensor<f32>, tensor<i32>
}

// -----

// The second branch takes a value from inside the first, as a gradient does.
// CHECK-LABEL: func @gradient
// CHECK: %[[FIRST:[a-z_0-9]+]]:2, %{{.*}} = tf_executor.island wraps "tf.If"(%arg1, %arg0)
// CHECK: "tf.If"(%arg1, %[[FIRST]]#1, %[[FIRST]]#0)
// CHECK: "tf.FakeParam"
func.func @gradient(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %r = tf_executor.graph {
    %f, %t, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    %a, %c1 = tf_executor.island wraps "tf.Exp"(%t) : (tensor<f32>) -> tensor<f32>
    %m, %i, %c2 = tf_executor.Merge %f, %a : tensor<f32>
    %g, %h, %c3 = tf_executor.Switch %m, %p : tensor<f32>
    %b, %c4 = tf_executor.island wraps "tf.Mul"(%h, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %n, %j, %c5 = tf_executor.Merge %g, %b : tensor<f32>
    tf_executor.fetch %n : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

// CHECK-LABEL: func @by_index
// CHECK: "tf.Case"(%arg1, %arg0) <{branches = [@case, @case_0, @case_1]
func.func @by_index(%x: tensor<*xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %r = tf_executor.graph {
    %s:3, %c0 = tf_executor._SwitchN %x, %i of 3 : tensor<*xf32>
    %a, %c1 = tf_executor.island wraps "tf.Neg"(%s#1) : (tensor<*xf32>) -> tensor<*xf32>
    %m, %j, %c2 = tf_executor.Merge %s#0, %a, %s#2 : (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>, tensor<i32>, !tf_executor.control)
    tf_executor.fetch %m : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @unmerged
// CHECK: tf_executor.Switch
func.func @unmerged(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %r = tf_executor.graph {
    // expected-warning@+1 {{is fetched from inside a branch or a loop}}
    %f, %t, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    tf_executor.fetch %t : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

// CHECK-LABEL: func @vague_switch
// CHECK: "tf.If"
func.func @vague_switch(%x: tensor<2xf32>, %p: tensor<i1>) -> tensor<*xf32> {
  %0 = tf_executor.graph {
    %f, %t, %c0 = tf_executor.Switch %x, %p : (tensor<2xf32>, tensor<i1>) -> (tensor<*xf32>, tensor<*xf32>, !tf_executor.control)
    %same, %c1 = tf_executor.island {
      tf_executor.yield %t : tensor<*xf32>
    }
    %m, %which, %c2 = tf_executor.Merge %f, %same : tensor<*xf32>
    tf_executor.fetch %m : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}
