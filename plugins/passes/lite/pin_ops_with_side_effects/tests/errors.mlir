// RUN: holm-opt --tfl-pin-ops-with-side-effects --split-input-file --verify-diagnostics %s

// expected-error @below {{holds control nodes already}}
func.func @pinned_twice() {
  %0 = tfl.control_node controls "tf.First"() : () -> ()
  return
}

// -----

func.func @result_is_no_tensor() {
  // expected-error @below {{a control node gives only tensors, and result #1 is i32}}
  %0:2 = "tf.Count"() : () -> (tensor<i32>, i32)
  return
}
