// A TensorFlow Lite function that updates a variable, partly through a call.
func.func @step(%x: tensor<f32>) -> tensor<f32> {
  %v = "tfl.var_handle"() {shared_name = "total"} : () -> tensor<!tf_type.resource>
  call @store(%x) : (tensor<f32>) -> ()
  %twice = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<f32>
  %old = "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %sum = tfl.add %old, %twice {fused_activation_function = "NONE"} : tensor<f32>
  return %sum : tensor<f32>
}

func.func private @store(%x: tensor<f32>) {
  %v = "tfl.var_handle"() {shared_name = "total"} : () -> tensor<!tf_type.resource>
  "tfl.assign_variable"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}
