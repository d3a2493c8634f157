// RUN: holm-opt %s --fold-for-inference | FileCheck %s

// CHECK-LABEL: @sizes
// CHECK: %[[S:.*]] = "tf.Const"() <{value = dense<[-1, 2, 3]>
// CHECK: "tf.Reshape"(%arg0, %[[S]])
// CHECK: "tf.Reshape"(%arg0, %arg1)
func.func @sizes(%x: tensor<?x6xf32>, %s: tensor<3xi32>) -> (tensor<?x2x3xf32>, tensor<?x?x3xf32>) {
  %0 = "tf.Reshape"(%x, %s) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  %1 = "tf.Reshape"(%x, %s) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x?x3xf32>
  return %0, %1 : tensor<?x2x3xf32>, tensor<?x?x3xf32>
}

// With a stride of 2, SAME pads an even size only at its end.
// CHECK-LABEL: @pads
// CHECK: "tf.Conv2D"(%arg0, %arg1) {{.*}}"SAME"
// CHECK: "tf.Pad"
// CHECK: "tf.Conv2D"{{.*}}"VALID"
func.func @pads(%x: tensor<1x4x4x1xf32>, %w: tensor<3x3x1x1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) {
  %end = "tf.Const"() {value = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
  %start = "tf.Const"() {value = dense<[[0, 0], [1, 0], [1, 0], [0, 0]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
  %0 = "tf.Pad"(%x, %end) : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %1 = "tf.Conv2D"(%0, %w) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<1x5x5x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x2x2x1xf32>
  %2 = "tf.Pad"(%x, %start) : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %3 = "tf.Conv2D"(%2, %w) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<1x5x5x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x2x2x1xf32>
  return %1, %3 : tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>
}
