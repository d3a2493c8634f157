// RUN: holm-opt --tf-tpu-partitioned-op-conversion --split-input-file --verify-diagnostics %s | FileCheck %s

!m = tensor<4x6xf32>
// CHECK: "tf.TPUPartitionedInputV2"(%arg0, %arg0, %arg0) <{partition_dims = [1, 3]}>
// CHECK: "tf.TPUPartitionedOutputV2"({{.*}}) <{partition_dims = []}>
func.func @f(%x: tensor<4x2xf32>) -> !m {
  %whole = "tf.TPUPartitionedInput"(%x, %x, %x) {partition_dim = 1} : (tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>) -> !m
  %copies:2 = "tf.TPUPartitionedOutput"(%whole) {partition_dim = -1} : (!m) -> (!m, !m)
  return %copies#1 : !m
}

// -----

func.func @f(%x: tensor<*xf32>) {
  // expected-error@+1 {{rank is not known}}
  %r = "tf.TPUPartitionedInput"(%x) {partition_dim = 0} : (tensor<*xf32>) -> tensor<*xf32>
  return
}
