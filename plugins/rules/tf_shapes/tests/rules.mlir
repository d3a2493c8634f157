// RUN: holm-opt --tf-shape-inference %s | FileCheck %s

!any = tensor<*xf32>

// CHECK-LABEL: func @windows
// CHECK: "tf.Conv2D"{{.*}} -> tensor<?x4x5x8xf32>
// CHECK: "tf.MaxPool"{{.*}} -> tensor<?x1x2x8xf32>
func.func @windows(%x: tensor<?x7x9x3xf32>, %w: tensor<3x3x3x8xf32>) {
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 2, 2, 1]} : (tensor<?x7x9x3xf32>, tensor<3x3x3x8xf32>) -> !any
  %1 = "tf.MaxPool"(%0) {ksize = [1, 3, 3, 1], padding = "VALID", strides = [1, 2, 2, 1]} : (!any) -> !any
  return
}

// CHECK-LABEL: func @products
// CHECK: "tf.Einsum"{{.*}} -> tensor<5x4x2x6xf32>
// CHECK: "tf.BatchMatMulV2"{{.*}} -> tensor<5x4x2x6xf32>
func.func @products(%a: tensor<5x1x2x3xf32>, %b: tensor<4x6x3xf32>) {
  %0 = "tf.Einsum"(%a, %b) {equation = "...ij,...kj->...ik"} : (tensor<5x1x2x3xf32>, tensor<4x6x3xf32>) -> !any
  %1 = "tf.BatchMatMulV2"(%a, %b) {adj_y = true} : (tensor<5x1x2x3xf32>, tensor<4x6x3xf32>) -> !any
  return
}

// TensorFlow runs these, though its documentation asks for more.
// CHECK-LABEL: func @lenient
// CHECK: "tf.TanhGrad"{{.*}} -> tensor<*xf32>
// CHECK: "tf.TensorListGather"{{.*}} -> tensor<6x4xf32>
func.func @lenient(%a: tensor<2x1xf32>, %b: tensor<2xf32>, %i: tensor<2x3xi32>, %s: tensor<1xi32>, %l: tensor<!tf_type.variant<tensor<4xf32>>>) {
  %0 = "tf.TanhGrad"(%a, %b) : (tensor<2x1xf32>, tensor<2xf32>) -> !any
  %1 = "tf.TensorListGather"(%l, %i, %s) : (tensor<!tf_type.variant<tensor<4xf32>>>, tensor<2x3xi32>, tensor<1xi32>) -> !any
  return
}
