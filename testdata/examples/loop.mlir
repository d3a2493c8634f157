// The loop carries a counter, a sum that nobody reads, and a step that never changes.
func.func @count(%n: tensor<i32>, %step: tensor<i32>, %x: tensor<f32>) -> tensor<i32> {
  %r:3 = "tf.WhileRegion"(%n, %x, %step) ({
  ^bb0(%i: tensor<i32>, %sum: tensor<f32>, %s: tensor<i32>):
    %more = "tf.Greater"(%i, %s) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %sum: tensor<f32>, %s: tensor<i32>):
    %next = "tf.Sub"(%i, %s) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %t = "tf.Tanh"(%sum) : (tensor<f32>) -> tensor<f32>
    %total = "tf.AddV2"(%t, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.Yield"(%next, %total, %s) : (tensor<i32>, tensor<f32>, tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<f32>, tensor<i32>) -> (tensor<i32>, tensor<f32>, tensor<i32>)
  return %r#0 : tensor<i32>
}
