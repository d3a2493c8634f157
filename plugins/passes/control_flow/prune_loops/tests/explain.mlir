// RUN: holm-opt %s --prune-loops --explain 2>&1 >/dev/null | FileCheck %s --implicit-check-not='no explanation'
// CHECK: remark: value #1 is removed: no result that stays, predicate or effect depends on it

func.func @main(%p: tensor<i1>, %x: tensor<f32>) -> tensor<i1> {
  %0:2 = "tf.WhileRegion"(%p, %x) ({
  ^bb0(%q: tensor<i1>, %y: tensor<f32>):
    "tf.Yield"(%q) : (tensor<i1>) -> ()
  }, {
  ^bb0(%q: tensor<i1>, %y: tensor<f32>):
    %1 = "tf.LogicalNot"(%q) : (tensor<i1>) -> tensor<i1>
    %2 = "tf.Tanh"(%y) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1, %2) : (tensor<i1>, tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i1>, tensor<f32>) -> (tensor<i1>, tensor<f32>)
  return %0#0 : tensor<i1>
}
