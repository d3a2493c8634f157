// RUN: holm-opt --tf-hoist-loop-invariant %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>

// CHECK: %[[RATE:.*]] = "tf.VarHandleOp"{{.*}}"rate"
// CHECK: %[[SUM:.*]] = "tf.VarHandleOp"{{.*}}"sum"
// CHECK-NEXT: "tf.ReadVariableOp"(%[[RATE]])
// CHECK-NEXT: "tf.Neg"
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: "tf.ReadVariableOp"(%[[SUM]])
func.func @main(%more: tensor<i1>) {
  %rate = "tf.VarHandleOp"() {container = "", shared_name = "rate"} : () -> !v
  %sum = "tf.VarHandleOp"() {container = "", shared_name = "sum"} : () -> !v
  "tf.WhileRegion"() ({
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
    %0 = "tf.ReadVariableOp"(%rate) : (!v) -> !f
    %1 = "tf.Neg"(%0) : (!f) -> !f
    %2 = "tf.ReadVariableOp"(%sum) : (!v) -> !f
    %3 = "tf.Mul"(%2, %1) : (!f, !f) -> !f
    "tf.AssignVariableOp"(%sum, %3) : (!v, !f) -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}
