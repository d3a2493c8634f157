// RUN: holm-opt %s --fold-batch-norms | FileCheck %s

// Nothing is known of a constant whose value contradicts its type.
// CHECK: "tf.Mul"
!row = tensor<1x2xf32>
func.func @f(%x: tensor<1x1xf32>) -> !row {
  %w = "tf.Const"() {value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> !row
  %k = "tf.Const"() {value = dense<[5.0, 6.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x1xf32>, !row) -> !row
  %1 = "tf.Mul"(%0, %k) : (!row, tensor<2xf32>) -> !row
  return %1 : !row
}
