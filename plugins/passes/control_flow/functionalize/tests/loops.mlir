// RUN: holm-opt %s --functionalize-control-flow | FileCheck %s

// A branch inside a loop assigns to a reference variable.
// CHECK-LABEL: func @count
// CHECK: %[[LOOP:[a-z_0-9]+]]:2, %{{.*}} = tf_executor.island wraps "tf.While"(%arg0, %arg1)
// CHECK-SAME: body = @body, cond = @cond, is_stateless = false, parallel_iterations = 3
// CHECK: tf_executor.fetch %[[LOOP]]#0
// CHECK: func private @then
// CHECK: "tf.VariableV2"() <{container = "", shape = #tf_type.shape<>, shared_name = "v"}>
// CHECK: "tf.Assign"
// CHECK: func private @cond
// CHECK: "tf.Less"(%arg0, %arg1)
// CHECK: func private @body
// CHECK: "tf.If"
func.func @count(%start: tensor<i32>, %limit: tensor<i32>) -> tensor<i32> {
  %r = tf_executor.graph {
    %next, %token, %c0 = tf_executor.NextIteration.Source : tensor<i32>
    %v, %c1 = tf_executor.island wraps "tf.VariableV2"() {container = "", shape = #tf_type.shape<>, shared_name = "v"} : () -> tensor<!tf_type.int32ref>
    %e, %c2 = tf_executor.Enter %start frame "f" parallel_iterations 3 : tensor<i32>
    %l, %c3 = tf_executor.Enter %limit frame "f" parallel_iterations 3 constant : tensor<i32>
    %w, %c4 = tf_executor.Enter %v frame "f" parallel_iterations 3 constant : tensor<!tf_type.int32ref>
    %m, %i, %c5 = tf_executor.Merge %e, %next : tensor<i32>
    %less, %c6 = tf_executor.island wraps "tf.Less"(%m, %l) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %go, %c7 = tf_executor.LoopCond %less : tensor<i1>
    %f, %t, %c8 = tf_executor.Switch %m, %go : tensor<i32>
    %odd, %c9 = tf_executor.island wraps "tf.Greater"(%l, %t) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %no, %yes, %c10 = tf_executor.Switch %t, %odd : tensor<i32>
    %set, %c11 = tf_executor.island wraps "tf.Assign"(%w, %yes) : (tensor<!tf_type.int32ref>, tensor<i32>) -> tensor<!tf_type.int32ref>
    %twice, %c12 = tf_executor.island(%c11) wraps "tf.AddV2"(%yes, %yes) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %both, %j, %c13 = tf_executor.Merge %no, %twice : tensor<i32>
    tf_executor.NextIteration.Sink[%token] %both : tensor<i32>
    %out, %c14 = tf_executor.Exit %f : tensor<i32>
    tf_executor.fetch %out : tensor<i32>
  }
  return %r : tensor<i32>
}
