// RUN: holm-opt %s --tf-optimize | FileCheck %s

!x = tensor<1x2x2x2xf32>
// CHECK-LABEL: @scale
// CHECK-DAG: %[[W:.*]] = "tf.Const"{{.*}}[2.000000e+00, 3.000000e+00], [2.000000e+00, 3.000000e+00]
// CHECK-DAG: %[[B:.*]] = "tf.Const"{{.*}}[4.000000e+00, 9.000000e+00]
// CHECK: %[[C:.*]] = "tf.Conv2D"(%arg0, %[[W]])
// CHECK-NEXT: "tf.AddV2"(%[[C]], %[[B]])
func.func @scale(%x: !x) -> !x {
  %w = arith.constant dense<1.> : tensor<1x1x2x2xf32>
  %k = arith.constant dense<[2., 3.]> : tensor<2xf32>
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!x, tensor<1x1x2x2xf32>) -> !x
  %1 = "tf.BiasAdd"(%0, %k) : (!x, tensor<2xf32>) -> !x
  %2 = "tf.Mul"(%1, %k) : (!x, tensor<2xf32>) -> !x
  return %2 : !x
}

// CHECK-LABEL: @reshape
// CHECK: %[[R:.*]] = "tf.Reshape"(%arg0, {{.*}} -> tensor<1x3xf32>
// CHECK: "tf.BroadcastTo"(%[[R]], {{.*}} -> tensor<5x3xf32>
func.func @reshape(%x: tensor<3x1xf32>) -> tensor<5x3xf32> {
  %wide = arith.constant dense<[5, 3, 1]> : tensor<3xi32>
  %flat = arith.constant dense<[5, 3]> : tensor<2xi32>
  %0 = "tf.BroadcastTo"(%x, %wide) : (tensor<3x1xf32>, tensor<3xi32>) -> tensor<5x3x1xf32>
  %1 = "tf.Reshape"(%0, %flat) : (tensor<5x3x1xf32>, tensor<2xi32>) -> tensor<5x3xf32>
  return %1 : tensor<5x3xf32>
}
