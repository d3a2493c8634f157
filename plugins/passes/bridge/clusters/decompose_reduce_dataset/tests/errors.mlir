// RUN: holm-opt --tf-decompose-reduce-dataset --verify-diagnostics %s

func.func private @step(tensor<f32>, tensor<2xf32>) -> tensor<f32>
func.func @f(%data: tensor<!tf_type.variant>, %first: tensor<i32>) {
  // expected-error@+1 {{needs a function that takes its state}}
  %0 = "tf.ReduceDataset"(%data, %first) {Targuments = [], Tstate = [i32], f = @step, output_shapes = [#tf_type.shape<>], output_types = [f32], _xla_compile_device_type = "TPU"} : (tensor<!tf_type.variant>, tensor<i32>) -> tensor<f32>
  return
}
