// RUN: holm-opt --tf-device-convert-launch-func-to-tf-call --split-input-file --verify-diagnostics %s

func.func private @g(tensor<f32>)
func.func @f(%x: tensor<f32>) {
  // expected-error@+1 {{does not fit its function, which is a (tensor<f32>) -> ()}}
  "tf_device.launch_func"(%x, %x) {device = "/gpu:1", func = @g} : (tensor<f32>, tensor<f32>) -> ()
  return
}

// -----

// A reference variable may be passed for its value.
func.func private @g(tensor<f32>)
func.func @f(%v: tensor<!tf_type.f32ref>) {
  "tf_device.launch_func"(%v) {device = "/gpu:1", func = @g} : (tensor<!tf_type.f32ref>) -> ()
  return
}
