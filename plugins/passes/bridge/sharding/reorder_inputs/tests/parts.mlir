// RUN: holm-opt --tf-tpu-reorder-replicate-partitioned-inputs --split-input-file --verify-diagnostics %s | FileCheck %s

!f = tensor<f32>
// CHECK-LABEL: func @f
// CHECK-NEXT: %[[FIRST:.*]] = "tf.TPUReplicatedInput"(%arg0, %arg2)
// CHECK-NEXT: %[[SECOND:.*]] = "tf.TPUReplicatedInput"(%arg1, %arg3)
// CHECK-NEXT: "tf.TPUPartitionedInputV2"(%[[FIRST]], %[[SECOND]])
func.func @f(%a0: !f, %a1: !f, %b0: !f, %b1: !f) -> !f {
  %a = "tf.TPUPartitionedInputV2"(%a0, %a1) {partition_dims = []} : (!f, !f) -> !f
  %b = "tf.TPUPartitionedInputV2"(%b0, %b1) {partition_dims = []} : (!f, !f) -> !f
  %r = "tf.TPUReplicatedInput"(%a, %b) : (!f, !f) -> !f
  return %r : !f
}

// -----

!f = tensor<f32>
func.func @f(%x: !f) {
  %a = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (!f, !f) -> !f
  // expected-error@+1 {{all must be partitioned}}
  %r = "tf.TPUReplicatedInput"(%x, %a) : (!f, !f) -> !f
  return
}

// -----

func.func @twice(%x: tensor<f32>) {
  %0 = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  // expected-error@+1 {{has a part that is partitioned again}}
  %1 = "tf.TPUPartitionedInputV2"(%x, %0) {partition_dims = []} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %2 = "tf.TPUReplicatedInput"(%1) : (tensor<f32>) -> tensor<f32>
  return
}
