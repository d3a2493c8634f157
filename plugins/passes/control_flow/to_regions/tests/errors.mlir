// RUN: holm-opt --tf-functional-control-flow-to-regions=allow-passthrough-args \
// RUN:   --split-input-file --verify-diagnostics %s

func.func private @stage()
func.func @missing_callee() {
  // expected-error @+1 {{cannot take the region form: @absent must be a function in the same module}}
  %r = "tf.GeneratorDataset"() {
    init_func = @stage, next_func = @absent, finalize_func = @stage,
    operandSegmentSizes = array<i32: 0, 0, 0>, output_types = [f32], output_shapes = [#tf_type.shape<>]
  } : () -> tensor<!tf_type.variant>
  return
}

// -----

module @inner {
  func.func nested @branch()
}
func.func @callee_in_another_module(%i: tensor<i32>) {
  // expected-error @+1 {{@inner::@branch must be a function in the same module}}
  "tf.Case"(%i) {branches = [@inner::@branch], is_stateless = true} : (tensor<i32>) -> ()
  return
}
