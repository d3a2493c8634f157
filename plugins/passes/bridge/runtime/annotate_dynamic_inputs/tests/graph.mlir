// RUN: holm-opt --tf-tpu-annotate-dynamic-shape-inputs %s | FileCheck %s

// The island goes with its annotation.
// CHECK: tf_executor.graph {
// CHECK-NEXT: tf_executor.fetch
func.func @main(%x: tensor<f32>) {
  tf_executor.graph {
    %y, %done = tf_executor.island wraps "tf.TPUAnnotateTensorsWithDynamicShape"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch
  }
  return
}
