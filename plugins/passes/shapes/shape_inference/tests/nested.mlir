// RUN: holm-opt --pass-pipeline='builtin.module(builtin.module(tf-shape-inference))' %s | FileCheck %s

// A run on a nested module leaves the functions around it alone.
// CHECK: func @outer(%arg0: tensor<2xf32>) -> tensor<*xf32>
// CHECK: func @inner(%arg0: tensor<2xf32>) -> tensor<2xf32>
// CHECK: wraps "tf.Neg"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
func.func @outer(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
module {
  func.func @inner(%x: tensor<2xf32>) -> tensor<*xf32> {
    %0 = tf_executor.graph {
      %y, %done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
      tf_executor.fetch %y : tensor<*xf32>
    }
    return %0 : tensor<*xf32>
  }
}
