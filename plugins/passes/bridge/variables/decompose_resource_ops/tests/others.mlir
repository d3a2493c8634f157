// RUN: holm-opt --tf-device-decompose-resource-ops %s | FileCheck %s

!i = tensor<i32>
!table = tensor<!tf_type.resource<tensor<2x5xf32>>>
// CHECK-LABEL: func @batched_gather
// CHECK-NEXT: %[[AXIS:.*]] = "tf.Const"() <{value = dense<1> : tensor<i64>}>
// CHECK-NEXT: %[[ALL:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: "tf.GatherV2"(%[[ALL]], %arg1, %[[AXIS]]) <{batch_dims = 1 : i64}>
func.func @batched_gather(%t: !table, %at: tensor<2x3xi32>) -> tensor<2x3xf32> {
  %r = "tf.ResourceGather"(%t, %at) {batch_dims = 1} : (!table, tensor<2x3xi32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

!state = tensor<!tf_type.resource<tensor<3xi64>>>
// CHECK-LABEL: func @carry
// CHECK: %[[OLD:.*]]:3 = "tf.Unpack"
// CHECK: "tf.Less"
// CHECK: %[[HIGH:.*]] = "tf.AddV2"(%[[OLD]]#1,
// CHECK-NEXT: "tf.Pack"(%{{.*}}, %[[HIGH]], %[[OLD]]#2)
// CHECK: "tf.Pack"(%[[OLD]]#0, %[[OLD]]#1, %[[OLD]]#2)
func.func @carry(%state: !state, %count: tensor<ui64>) -> tensor<3xi64> {
  %philox = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %r = "tf.RngReadAndSkip"(%state, %philox, %count) : (!state, !i, tensor<ui64>) -> tensor<3xi64>
  return %r : tensor<3xi64>
}
