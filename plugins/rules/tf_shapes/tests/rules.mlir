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

!handle = tensor<*x!tf_type.resource>
!flow = tensor<f32>

// The handle of an array carries the shape of its elements to all that reads it.
// CHECK-LABEL: func @arrays
// CHECK: "tf.TensorArrayV3"{{.*}} -> (tensor<2x!tf_type.resource<tensor<?x4xf32>>>, tensor<f32>)
// CHECK: "tf.TensorArrayReadV3"{{.*}} -> tensor<?x4xf32>
// CHECK: "tf.TensorArrayGatherV3"{{.*}} -> tensor<3x5x4xf32>
// CHECK: "tf.TensorArrayConcatV3"{{.*}} -> (tensor<?x4xf32>, tensor<?xi64>)
// CHECK: "tf.TensorArrayGradV3"{{.*}} -> (tensor<2x!tf_type.resource<tensor<?x4xf32>>>, tensor<f32>)
// CHECK: "tf.TensorArrayGradWithShape"{{.*}} -> (tensor<2x!tf_type.resource<tensor<7x?x4xf32>>>, tensor<f32>)
// CHECK: "tf.TensorArrayV3"{{.*}} -> (tensor<2x!tf_type.resource>, tensor<f32>)
// CHECK: "tf.TensorArrayReadV3"{{.*}} -> tensor<*xf32>
// CHECK: "tf.TensorArrayV3"{{.*}} -> (tensor<2x!tf_type.resource<tensor<2xi32>>>, tensor<f32>)
// CHECK: "tf.TensorArrayV3"{{.*}} -> (tensor<2x!tf_type.resource>, tensor<f32>)
func.func @arrays(%n: tensor<i32>, %rows: tensor<3xi32>) {
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<?x4>, identical_element_shapes = true} : (tensor<i32>) -> (!handle, !flow)
  %0 = "tf.TensorArrayReadV3"(%a#0, %n, %a#1) : (!handle, tensor<i32>, !flow) -> !any
  %1 = "tf.TensorArrayGatherV3"(%a#0, %rows, %a#1) {element_shape = #tf_type.shape<5x?>} : (!handle, tensor<3xi32>, !flow) -> !any
  %2:2 = "tf.TensorArrayConcatV3"(%a#0, %a#1) : (!handle, !flow) -> (!any, tensor<*xi64>)
  %3:2 = "tf.TensorArrayGradV3"(%a#0, %a#1) {source = "g"} : (!handle, !flow) -> (!handle, !flow)
  %batch = "tf.Const"() {value = dense<7> : tensor<1xi32>} : () -> tensor<1xi32>
  %4:2 = "tf.TensorArrayGradWithShape"(%a#0, %a#1, %batch) {source = "h"} : (!handle, !flow, tensor<1xi32>) -> (!handle, !flow)
  %b:2 = "tf.TensorArrayV3"(%n) {dtype = f32} : (tensor<i32>) -> (!handle, !flow)
  %5 = "tf.TensorArrayReadV3"(%b#0, %n, %b#1) : (!handle, tensor<i32>, !flow) -> !any
  %c:2 = "tf.TensorArrayV3"(%n) {dtype = i32, element_shape = #tf_type.shape<2>} : (tensor<i32>) -> (!handle, !flow)
  %d:2 = "tf.TensorArrayV3"(%n) {dtype = none, element_shape = #tf_type.shape<2>} : (tensor<i32>) -> (!handle, !flow)
  return
}

!lists = tensor<3x!tf_type.variant<tensor<2x4xf32>>>
!other_lists = tensor<3x!tf_type.variant<tensor<?x4xf32>>>

// CHECK-LABEL: func @batches_of_lists
// CHECK: "tf.TensorListPushBackBatch"{{.*}} -> tensor<3x!tf_type.variant<tensor<2x4xf32>>>
// CHECK: "tf.TensorListConcatLists"{{.*}} -> tensor<3x!tf_type.variant<tensor<?x4xf32>>>
func.func @batches_of_lists(%a: !lists, %b: !other_lists, %x: tensor<3x2x4xf32>) {
  %0 = "tf.TensorListPushBackBatch"(%a, %x) : (!lists, tensor<3x2x4xf32>) -> tensor<*x!tf_type.variant>
  %1 = "tf.TensorListConcatLists"(%a, %b) {element_dtype = f32} : (!lists, !other_lists) -> tensor<*x!tf_type.variant>
  return
}
