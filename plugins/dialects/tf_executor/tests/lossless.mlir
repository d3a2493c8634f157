// Nodes whose short form would lose a type print another way.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @f(%arg0: tensor<f32>, %arg1: tensor<1xi1>, %arg2: tensor<i32>) {
    tf_executor.graph {
      %output, %control = "tf_executor.Exit"(%arg0) : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
      %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %arg0, %arg1 : (tensor<f32>, tensor<1xi1>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
      %outputs:2, %control_1 = "tf_executor._SwitchN"(%arg0, %arg2) <{num_outs = 2 : i64}> : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<*xf32>, !tf_executor.control)
      %output_2, %value_index, %control_3 = tf_executor.Merge %arg0, %arg0 : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<*xi32>, !tf_executor.control)
      %output_4, %control_5 = tf_executor.Exit %value_index : tensor<*xi32>
      tf_executor.fetch
    }
    return
  }
}
