// RUN: holm-opt --tf-region-control-flow-to-functional --split-input-file --verify-diagnostics %s

// expected-note @+1 {{the value is defined here}}
func.func @captures_a_scalar(%i: tensor<i32>, %n: i32) {
  // expected-error @+1 {{a region uses an outer value of type i32; only tensors can be passed to it}}
  "tf.CaseRegion"(%i) ({
    "tf.Log2"(%n) : (i32) -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

// expected-note @+1 {{the value is defined here}}
func.func @generator_captures(%x: tensor<f32>) {
  // expected-error @+1 {{a region uses an outer value of type tensor<f32>; pass it as an operand}}
  %r = "tf.GeneratorDatasetRegion"() ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {
    operandSegmentSizes = array<i32: 0, 0, 0>, output_types = [f32], output_shapes = [#tf_type.shape<>]
  } : () -> tensor<!tf_type.variant>
  return
}
