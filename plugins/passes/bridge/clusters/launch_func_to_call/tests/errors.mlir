// RUN: holm-opt --tf-device-convert-launch-func-to-tf-call --verify-diagnostics %s

func.func private @g(tensor<f32>)
func.func @f(%x: tensor<f32>) {
  // expected-error@+1 {{does not fit its function, which is a (tensor<f32>) -> ()}}
  "tf_device.launch_func"(%x, %x) {device = "/gpu:1", func = @g} : (tensor<f32>, tensor<f32>) -> ()
  return
}
