// RUN: holm-opt --square-roots %s | FileCheck %s

// The builder gives a custom op its shape, and the anchor's device.
// CHECK-LABEL: @shape
// CHECK-NEXT: "tf.SquareRoots"(%arg0) {device = "/cpu:0"} : (tensor<3xi32>) -> tensor<3x2xi32>
func.func @shape(%x: tensor<3xi32>) -> tensor<*xi32> {
  %y = "tf.Todo"(%x) {device = "/cpu:0"} : (tensor<3xi32>) -> tensor<*xi32>
  return %y : tensor<*xi32>
}

// It runs the kernel on a constant, unless that declines.
// CHECK-LABEL: @value
// CHECK: dense<{{\[\[}}3, 3], [4, 4]]> : tensor<2x2xi32>
// CHECK: "tf.SquareRoots"({{.*}}) : (tensor<1xi32>) -> tensor<1x2xi32>
func.func @value() -> (tensor<*xi32>, tensor<*xi32>) {
  %good = "tf.Const"() {value = dense<[9, 20]> : tensor<2xi32>} : () -> tensor<2xi32>
  %y = "tf.Todo"(%good) : (tensor<2xi32>) -> tensor<*xi32>
  %bad = "tf.Const"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<1xi32>
  %z = "tf.Todo"(%bad) : (tensor<1xi32>) -> tensor<*xi32>
  return %y, %z : tensor<*xi32>, tensor<*xi32>
}

// In a graph each new op gets an island, and the last the old name.
// CHECK-LABEL: @graph
// CHECK: %[[BEEP:.*]] = tf_executor.island wraps "tf.Beep"
// CHECK-NEXT: %[[ROOTS:.*]], %{{.*}} = tf_executor.island(%[[BEEP]]) wraps "tf.SquareRoots"(%arg0) :
// CHECK-NEXT: tf_executor.island(%[[BEEP]]) wraps "tf.StopGradient"(%[[ROOTS]]) {graphdef.name = "y@graph"}
func.func @graph(%x: tensor<3xi32>) -> tensor<*xi32> {
  %r = tf_executor.graph {
    %beep = tf_executor.island wraps "tf.Beep"() : () -> ()
    %y, %c = tf_executor.island(%beep) wraps "tf.Todo"(%x) {graphdef.name = "y@graph"} : (tensor<3xi32>) -> tensor<*xi32>
    tf_executor.fetch %y : tensor<*xi32>
  }
  return %r : tensor<*xi32>
}
