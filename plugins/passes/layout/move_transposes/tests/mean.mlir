// RUN: holm-opt %s --tf-move-transposes=direction=end | FileCheck %s

// CHECK-LABEL: @main
// CHECK: %[[KEPT:.*]] = "tf.Mean"(%arg0, {{.*}} -> tensor<2x3x1xf32>
// CHECK: "tf.Transpose"(%[[KEPT]], {{.*}} -> tensor<1x3x2xf32>
// The dimensions that the other leaves would come in another order.
// CHECK: "tf.Mean"(%{{[0-9]+}}, {{.*}} -> tensor<3x2xf32>
func.func @main(%x: tensor<2x3x4xf32>) -> (tensor<1x3x2xf32>, tensor<3x2xf32>) {
  %order = "tf.Const"() {value = dense<[2, 1, 0]> : tensor<3xi32>} : () -> tensor<3xi32>
  %axis = "tf.Const"() {value = dense<-3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Transpose"(%x, %order) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x3x2xf32>
  %1 = "tf.Mean"(%0, %axis) {keep_dims = true} : (tensor<4x3x2xf32>, tensor<i32>) -> tensor<1x3x2xf32>
  %2 = "tf.Mean"(%0, %axis) : (tensor<4x3x2xf32>, tensor<i32>) -> tensor<3x2xf32>
  return %1, %2 : tensor<1x3x2xf32>, tensor<3x2xf32>
}
