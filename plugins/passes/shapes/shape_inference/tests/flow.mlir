// RUN: holm-opt --tf-shape-inference --split-input-file %s | FileCheck %s

// A callee takes what all its callers have in common.
// CHECK-LABEL: func @main
// CHECK-SAME: -> (tensor<?x3xf32>, tensor<?x3xf32>)
// CHECK: func private @twice(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32>
!any = tensor<*xf32>
func.func @main(%a: tensor<2x3xf32>, %b: tensor<5x3xf32>) -> (!any, !any) {
  %0 = "tf.PartitionedCall"(%a) {f = @twice} : (tensor<2x3xf32>) -> !any
  %1 = "tf.PartitionedCall"(%b) {f = @twice} : (tensor<5x3xf32>) -> !any
  return %0, %1 : !any, !any
}
func.func private @twice(%x: !any) -> !any {
  %0 = "tf.AddV2"(%x, %x) : (!any, !any) -> !any
  return %0 : !any
}

// -----

// Each round makes the first value longer, and leaves the second as it is.
// CHECK-LABEL: func @growing
// CHECK-SAME: -> (tensor<?x2xf32>, tensor<1x2xf32>)
!any = tensor<*xf32>
func.func @growing(%x: tensor<1x2xf32>, %more: tensor<i1>) -> (!any, !any) {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.WhileRegion"(%x, %x) ({
  ^bb0(%a: !any, %b: !any):
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !any, %b: !any):
    %c = "tf.ConcatV2"(%a, %b, %axis) : (!any, !any, tensor<i32>) -> !any
    "tf.Yield"(%c, %b) : (!any, !any) -> ()
  }) {is_stateless = true} : (tensor<1x2xf32>, tensor<1x2xf32>) -> (!any, !any)
  return %r#0, %r#1 : !any, !any
}

// -----

// CHECK-LABEL: func @partly_known_sizes
// CHECK-SAME: -> tensor<?x7xf32>
func.func @partly_known_sizes(%x: tensor<?x7xf32>, %flat: tensor<?xf32>) -> tensor<*xf32> {
  %sizes = "tf.Shape"(%x) : (tensor<?x7xf32>) -> tensor<*xi32>
  %each:2 = "tf.Unpack"(%sizes) : (tensor<*xi32>) -> (tensor<*xi32>, tensor<*xi32>)
  %again = "tf.Pack"(%each#0, %each#1) : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  %0 = "tf.Reshape"(%flat, %again) : (tensor<?xf32>, tensor<*xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @switch_and_merge
// CHECK-SAME: -> tensor<?x?xf32>
!any = tensor<*xf32>
func.func @switch_and_merge(%x: tensor<2x3xf32>, %p: tensor<i1>) -> !any {
  %r = tf_executor.graph {
    %no, %yes, %c0 = "tf_executor.Switch"(%x, %p) : (tensor<2x3xf32>, tensor<i1>) -> (!any, !any, !tf_executor.control)
    %order, %c1 = tf_executor.island wraps "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
    %t, %c2 = tf_executor.island wraps "tf.Transpose"(%yes, %order) : (!any, tensor<2xi32>) -> !any
    %m, %i, %c3 = tf_executor.Merge %no, %t : !any
    tf_executor.fetch %m : !any
  }
  return %r : !any
}

// -----

// What a list is given says what it holds.
// CHECK-LABEL: func @list
// CHECK-SAME: -> tensor<?x4xf32>
!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @list(%x: tensor<4xf32>, %n: tensor<i32>) -> tensor<*xf32> {
  %open = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.EmptyTensorList"(%open, %n) : (tensor<i32>, tensor<i32>) -> !list
  %1 = "tf.TensorListPushBack"(%0, %x) : (!list, tensor<4xf32>) -> !list
  %2 = "tf.TensorListStack"(%1, %open) : (!list, tensor<i32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

// A function without a body, and an op without a rule, keep their types.
// CHECK-LABEL: func @kept
// CHECK: %[[WIDE:.*]] = "tf.Cast"{{.*}}(tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: call @outside(%[[WIDE]])
// CHECK-NEXT: "tf.Mystery"{{.*}} -> tensor<*xf32>
func.func private @outside(tensor<*xf32>)
func.func @kept(%x: tensor<2xf32>) {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  func.call @outside(%0) : (tensor<*xf32>) -> ()
  %1 = "tf.Mystery"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return
}
