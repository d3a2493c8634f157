// RUN: holm-opt --tf-shape-inference %s | FileCheck %s

// What is pushed onto no list says nothing of any list.
// CHECK-LABEL: func @no_list
// CHECK: "tf.EmptyTensorList"({{.*}} -> tensor<!tf_type.variant<tensor<*xf32>>>
!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @no_list(%x: tensor<4xf32>, %n: tensor<i32>) {
  %0 = "tf.EmptyTensorList"(%n, %n) : (tensor<i32>, tensor<i32>) -> !list
  %1 = "tf.TensorListPushBack"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<*x!tf_type.variant>
  return
}

// CHECK-LABEL: func @control_as_operand
// CHECK: tf_executor.Merge {{.*}} -> (tensor<?x?xf32>,
func.func @control_as_operand(%x: tensor<2x3xf32>) {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.NoOp"() : () -> ()
    %t, %c1 = tf_executor.island wraps "tf.Transpose"(%x, %c0) : (tensor<2x3xf32>, !tf_executor.control) -> tensor<3x2xf32>
    %m, %which, %c2 = tf_executor.Merge %x, %t : (tensor<2x3xf32>, tensor<3x2xf32>) -> (tensor<?x?xf32>, tensor<i32>, !tf_executor.control)
    tf_executor.fetch
  }
  return
}
