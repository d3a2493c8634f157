// RUN: holm-opt --allow-unregistered-dialect --functionalize-control-flow %s | FileCheck %s

// The branches go where their names are looked up.
// CHECK: "tf.If"
// CHECK: "other.end"
// CHECK: func.func private @then
!f = tensor<f32>
"other.scope"() ({
  func.func @choose(%x: !f, %p: tensor<i1>) -> !f {
    %0 = tf_executor.graph {
      %no, %yes, %c0 = tf_executor.Switch %x, %p : !f
      %exp, %c1 = tf_executor.island wraps "tf.Exp"(%yes) : (!f) -> !f
      %y, %index, %c2 = tf_executor.Merge %no, %exp : !f
      tf_executor.fetch %y : !f
    }
    return %0 : !f
  }
  "other.end"() : () -> ()
}) : () -> ()
