// RUN: holm-opt %s --tf-layout-assignment | FileCheck %s

// The sizes of a filter do not follow the layout of the images.
// CHECK: "tf.Conv2DBackpropFilter"(%{{[0-9]+}}, %arg1, %{{[0-9]+}}) <{data_format = "NCHW"{{.*}}strides = [1, 1, 2, 3]
// CHECK-NEXT: return
module attributes {tf.devices = {"/device:GPU:0" = #tf_type.gpu_device_metadata<cc_major = 7, cc_minor = 0>}} {
  func.func @main(%x: tensor<1x4x6x2xf32>, %sizes: tensor<4xi32>, %y: tensor<1x2x2x5xf32>) -> tensor<1x1x2x5xf32> {
    %0 = "tf.Conv2DBackpropFilter"(%x, %sizes, %y) {padding = "SAME", strides = [1, 2, 3, 1]} : (tensor<1x4x6x2xf32>, tensor<4xi32>, tensor<1x2x2x5xf32>) -> tensor<1x1x2x5xf32>
    return %0 : tensor<1x1x2x5xf32>
  }
}
