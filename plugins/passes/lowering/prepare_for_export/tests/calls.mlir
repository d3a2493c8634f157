// RUN: holm-opt --tf-prepare-for-export %s | FileCheck %s

// CHECK-LABEL: func @main
// CHECK-SAME: graphdef.edges = [], tf.signature.is_stateful
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"
// CHECK-NEXT: %[[NEG:.*]] = "tf.PartitionedCall"(%[[ONE]]) {{.*}}f = @negate
// CHECK-NEXT: "tf.StatefulPartitionedCall"(%arg0, %[[NEG]]) {{.*}}f = @store
func.func @main(%v: tensor<!tf_type.resource>) {
  %one = arith.constant dense<1.0> : tensor<f32>
  %neg = func.call @negate(%one) : (tensor<f32>) -> tensor<f32>
  func.call @store(%v, %neg) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func private @negate
// CHECK-SAME: attributes {graphdef.edges = []}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

func.func private @store(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}

// Each call that has effects is a control output of its caller, also after a split.
// RUN: holm-opt %s --output-format=graphdef-text | FileCheck %s --check-prefix=MODEL
// RUN: holm-opt %s --tf-functional-to-executor-conversion --tf-executor-split-into-island-per-op --tf-executor-graph-pruning --output-format=graphdef-text | FileCheck %s --check-prefix=MODEL
// MODEL: op: "StatefulPartitionedCall"
// MODEL: name: "store"
// MODEL: op: "AssignVariableOp"
// MODEL: control_ret
