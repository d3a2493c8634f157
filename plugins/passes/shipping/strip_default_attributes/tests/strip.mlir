// RUN: holm-opt %s --strip-default-attributes -o %t.pbtxt && not grep -E "transpose_a|grad_|Tidx" %t.pbtxt
// RUN: holm-opt %s -o %t.pb && holm-opt %t.pb --strip-default-attributes -o %t.pbtxt
// RUN: grep -q transpose_b %t.pbtxt && not grep -E 'transpose_a|grad_|Tidx' %t.pbtxt

func.func @main() -> tensor<f32> {
  %x = "tf.Placeholder"() : () -> tensor<2x2xf32>
  %axes = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.MatMul"(%x, %x) {grad_a = false, transpose_a = false, transpose_b = true} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.Sum"(%0, %axes) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<f32>
  return %1 : tensor<f32>
}
