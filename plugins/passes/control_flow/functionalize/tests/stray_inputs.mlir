// RUN: holm-opt %s --functionalize-control-flow --verify-diagnostics | FileCheck %s --implicit-check-not=tf.While --implicit-check-not=tf.If

// CHECK-LABEL: func @back_edge
func.func @back_edge(%x: tensor<f32>) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : tensor<f32>
    %in, %c1 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %which, %c2 = tf_executor.Merge %in, %back : tensor<f32>
    %less, %c3 = tf_executor.island wraps "tf.Less"(%m, %m) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %go, %c4 = tf_executor.LoopCond %less : tensor<i1>
    %f, %t, %c5 = tf_executor.Switch %m, %go : tensor<f32>
    // expected-warning@+1 {{takes a back edge, but is no Merge of its loop}}
    %sum, %c6 = tf_executor.island wraps "tf.AddV2"(%t, %back) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink[%token] %sum : tensor<f32>
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @argument
func.func @argument(%x: tensor<f32>) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : tensor<f32>
    %in, %c1 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %which, %c2 = tf_executor.Merge %in, %back : tensor<f32>
    %less, %c3 = tf_executor.island wraps "tf.Less"(%m, %m) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %go, %c4 = tf_executor.LoopCond %less : tensor<i1>
    %f, %t, %c5 = tf_executor.Switch %m, %go : tensor<f32>
    // expected-warning@+1 {{uses an argument that enters no loop}}
    %sum, %c6 = tf_executor.island wraps "tf.AddV2"(%t, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink[%token] %sum : tensor<f32>
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @reference
func.func @reference(%p: tensor<i1>, %v: tensor<!tf_type.int32ref>, %x: tensor<i32>) {
  tf_executor.graph {
    %f, %t, %c0 = tf_executor.Switch %x, %p : tensor<i32>
    // expected-warning@+1 {{takes a reference to no variable that it can open}}
    %set, %c1 = tf_executor.island wraps "tf.Assign"(%v, %t) : (tensor<!tf_type.int32ref>, tensor<i32>) -> tensor<!tf_type.int32ref>
    %sum, %c2 = tf_executor.island(%c1) wraps "tf.AddV2"(%t, %t) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %m, %which, %c3 = tf_executor.Merge %f, %sum : tensor<i32>
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @captured_control
func.func @captured_control(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-warning@+1 {{gives its control to an op as an operand}}
    %c0 = tf_executor.island wraps "tf.NoOp"() : () -> ()
    %f, %t, %c1 = tf_executor.Switch %x, %p : tensor<f32>
    %y, %c2 = tf_executor.island wraps "tf.Step"(%t, %c0) : (tensor<f32>, !tf_executor.control) -> tensor<f32>
    %m, %which, %c3 = tf_executor.Merge %f, %y : tensor<f32>
    tf_executor.fetch
  }
  return
}
