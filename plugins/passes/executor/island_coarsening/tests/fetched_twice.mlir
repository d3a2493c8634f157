// RUN: holm-opt --tf-executor-island-coarsening %s | FileCheck %s

// CHECK: tf_executor.island(%{{[a-z_0-9]+}}) {
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %c = tf_executor.ControlTrigger
    tf_executor.fetch %x, %c, %c : tensor<f32>, !tf_executor.control, !tf_executor.control
  }
  return %0 : tensor<f32>
}
