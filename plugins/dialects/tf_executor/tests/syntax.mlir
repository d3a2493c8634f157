// Graphs, islands and the nodes of control flow.
// The module prints as it is written, also after a trip through the generic form.
//
// RUN: grep . %s | grep -v '^//' >%t
// RUN: holm-opt %s | diff -B %t -
// RUN: holm-opt %s --mlir-print-op-generic --mlir-print-debuginfo \
// RUN:   | holm-opt | diff -B %t -

module {
  func.func @islands(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = tf_executor.graph {
      %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
      %outputs_0:2, %control_1 = tf_executor.island(%control) {
        %2 = "tf.Neg"(%outputs) : (tensor<f32>) -> tensor<f32>
        tf_executor.yield %2, %arg0 : tensor<f32>, tensor<f32>
      } {tf.note}
      %control_2 = tf_executor.island(%control, %control_1) {
        tf_executor.yield
      }
      %1 = tf_executor.ControlTrigger %control_2, %control_1 {tf.note}
      tf_executor.fetch %outputs_0#1, %1 : tensor<f32>, !tf_executor.control {tf.note}
    } {tf.note}
    return %0 : tensor<f32>
  }
  func.func @loop(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<i32>) {
    tf_executor.graph {
      %output, %token, %control = tf_executor.NextIteration.Source : tensor<f32>
      %output_0, %control_1 = tf_executor.Enter %arg0 frame "outer" : tensor<f32>
      %output_2, %control_3 = tf_executor.Enter %arg0, %control_1 frame "inner" parallel_iterations 4 constant  : tensor<f32> {tf.note}
      %output_4, %value_index, %control_5 = tf_executor.Merge %output, %output_0, %control_3 : tensor<f32>
      %output_6, %control_7 = tf_executor.LoopCond %arg1 : tensor<i1>
      %falseOutput, %trueOutput, %control_8 = tf_executor.Switch %output_4, %output_6, %control_7 : tensor<f32>
      %outputs:3, %control_9 = tf_executor._SwitchN %arg0, %arg2 of 3 (%control_8) : tensor<f32>
      %output_10, %control_11 = tf_executor.Exit %falseOutput : tensor<f32>
      tf_executor.NextIteration.Sink[%token] %trueOutput, %control_9 : tensor<f32>
      tf_executor.fetch
    }
    return
  }
  func.func @function_types(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<!tf_type.f32ref>) {
    tf_executor.graph {
      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : (tensor<f32>, tensor<i1>) -> (tensor<*xf32>, tensor<f32>, !tf_executor.control)
      %output, %value_index, %control_0 = tf_executor.Merge %arg0, %arg2, %falseOutput : (tensor<f32>, tensor<!tf_type.f32ref>, tensor<*xf32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
      %output_1, %control_2 = tf_executor.Enter %arg0 frame "f" : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
      %output_3, %control_4 = tf_executor.LoopCond %arg1 : (tensor<i1>) -> (tensor<*xi1>, !tf_executor.control)
      tf_executor.fetch
    }
    return
  }
}
