// What cannot be run is no failure, and a remark says why.

// RUN: holm-opt %s --split-input-file --cse --verify-results 2>&1 >/dev/null | FileCheck %s
// RUN: holm-opt %s --split-input-file --cse --verify-results=quiet 2>&1 >/dev/null | not grep .
// RUN: not holm-opt %s --split-input-file --cse --verify-results=fast 2>&1 | grep "not 'fast'"

// CHECK: remark: after the pass 'cse', 3 values are the same, and 3 went unchecked, such as 'result1' of @unshaped: 'tf.Mystery' has no kernel
func.func @unshaped(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<*xf32>) {
  %unused = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tf.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Mystery"() : () -> tensor<*xf32>
  return %0, %1 : tensor<2xf32>, tensor<*xf32>
}

// -----

// CHECK: went unchecked, such as 'result0' of @endless
func.func @endless(%x: tensor<f32>) -> tensor<f32> {
  %unused = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%y: tensor<f32>):
    %1 = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
    "tf.Yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%y: tensor<f32>):
    %1 = "tf.Cos"(%y) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// An op without a kernel stops nothing if its shape is known.
// CHECK-NOT: remark
func.func @shaped(%x: tensor<2xf32>) -> tensor<2xf32> {
  %unused = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tf.Mystery"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
