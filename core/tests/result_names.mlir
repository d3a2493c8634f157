// One counter gives all suffixes, and sibling regions start from the same one.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @f(%arg0: tensor<2xf32>) {
    %cst = arith.constant 1.000000e+00 : f32
    %y, %idx = "tf.Unique"(%arg0) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xi32>)
    %0 = "tf_device.parallel_execute"() ({
      %cst_1 = arith.constant 2.000000e+00 : f32
      tf_device.return %cst_1 : f32
    }, {
      %y_1, %idx_2 = "tf.Unique"(%arg0) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xi32>)
      tf_device.return
    }) : () -> f32
    %cst_0 = arith.constant 3.000000e+00 : f32
    return
  }
  func.func @g() {
    %cst = arith.constant 1.000000e+00 : f32
    return
  }
}
