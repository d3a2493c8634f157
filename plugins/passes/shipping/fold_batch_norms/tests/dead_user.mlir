// RUN: holm-opt %s --fold-batch-norms | FileCheck %s --implicit-check-not=tf.Mul

// The other user of the convolution is dead, but comes too late to be gone.
// CHECK: dense<6.000000e+00> : tensor<1x1x1x1xf32>
!t = tensor<1x2x2x1xf32>
func.func @f(%x: !t) -> !t {
  %w = "tf.Const"() {value = dense<2.0> : tensor<1x1x1x1xf32>} : () -> tensor<1x1x1x1xf32>
  %b = "tf.Const"() {value = dense<1.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %k = "tf.Const"() {value = dense<3.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!t, tensor<1x1x1x1xf32>) -> !t
  %1 = "tf.BiasAdd"(%0, %b) : (!t, tensor<1xf32>) -> !t
  %2 = "tf.Mul"(%1, %k) : (!t, tensor<1xf32>) -> !t
  %3 = "tf.Neg"(%0) : (!t) -> !t
  return %2 : !t
}
