// Effects find their partners though they are copies with other operands. Where
// a fold settles a condition, a remark says that the function went unchecked.

// RUN: holm-opt --verify-effects --fold-and-inline %s -o /dev/null 2>&1 | FileCheck %s
// CHECK: 1 function went unchecked, such as @settled: the pass settled one of its conditions

!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @main(%v: !v, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
  func.call @callee(%v) {_victim} : (!v) -> ()
  "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
  return
}

func.func private @callee(%v: !v) attributes {_callee} {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %minus = "tf.Neg"(%one) {_folds_to = dense<-1.0> : tensor<f32>} : (tensor<f32>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %minus) : (!v, tensor<f32>) -> ()
  %read = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %read) : (!v, tensor<f32>) -> ()
  return
}

func.func @settled(%x: tensor<f32>) {
  %same = "tf.Equal"(%x, %x) {_folds_to = dense<true> : tensor<i1>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
  "tf.IfRegion"(%same) ({
    "tf.Beep"() : () -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Flash"() : () -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  return
}
