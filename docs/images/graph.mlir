// The picture in the README. draw.sh makes graph.svg of it.
func.func @step(%x: tensor<8xf32>, %weights: tensor<!tf_type.resource>) -> tensor<8xf32> {
  %r = tf_executor.graph {
    %w, %read = tf_executor.island wraps "tf.ReadVariableOp"(%weights) {device = "/device:CPU:0"}
        : (tensor<!tf_type.resource>) -> tensor<8xf32>
    %y, %computed = tf_executor.island {
      %launched = "tf_device.launch"() ({
        %loop = "tf.WhileRegion"(%x) ({
        ^bb0(%v: tensor<8xf32>):
          %more = "tf.ToBool"(%v) : (tensor<8xf32>) -> tensor<i1>
          "tf.Yield"(%more) : (tensor<i1>) -> ()
        }, {
        ^bb0(%v: tensor<8xf32>):
          %product = "tf.Mul"(%v, %w) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
          %next = "tf.Tanh"(%product) : (tensor<8xf32>) -> tensor<8xf32>
          "tf.Yield"(%next) : (tensor<8xf32>) -> ()
        }) {is_stateless = false} : (tensor<8xf32>) -> tensor<8xf32>
        tf_device.return %loop : tensor<8xf32>
      }) {device = "/device:TPU:0"} : () -> tensor<8xf32>
      tf_executor.yield %launched : tensor<8xf32>
    }
    %written = tf_executor.island(%read) wraps "tf.AssignVariableOp"(%weights, %y) {device = "/device:CPU:0"}
        : (tensor<!tf_type.resource>, tensor<8xf32>) -> ()
    tf_executor.fetch %y, %written : tensor<8xf32>, !tf_executor.control
  }
  return %r : tensor<8xf32>
}
