// RUN: holm-opt %s --tf-layout-optimization=force-data-format=NHWC | FileCheck %s

!x = tensor<1x2x4x4xf32>
// CHECK: "tf.Transpose"(%arg0
// CHECK-NOT: "tf.Transpose"
// CHECK: "tf.Conv2D"{{.*}}NHWC
// CHECK-NOT: "tf.Transpose"
// CHECK: "tf.Relu6"{{.*}}tensor<1x4x4x2xf32>
// CHECK-NOT: "tf.Transpose"
// CHECK: "tf.Conv2D"{{.*}}NHWC
// CHECK: "tf.Transpose"
func.func @main(%x: !x, %w: tensor<1x1x2x2xf32>) -> !x {
  %0 = "tf.Conv2D"(%x, %w) {data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]} : (!x, tensor<1x1x2x2xf32>) -> !x
  %1 = "tf.Relu6"(%0) : (!x) -> !x
  %2 = "tf.Conv2D"(%1, %w) {data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]} : (!x, tensor<1x1x2x2xf32>) -> !x
  return %2 : !x
}
