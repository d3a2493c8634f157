// RUN: holm-opt %s --tf-broadcast-fold | FileCheck %s

// Only one of two equal broadcasts can go.
// CHECK: %[[WIDE:.*]] = "tf.BroadcastTo"(%arg0
// CHECK: "tf.Sub"(%arg0, %[[WIDE]])
func.func @main(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tf.BroadcastTo"(%x, %shape) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tf.Sub"(%0, %0) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
