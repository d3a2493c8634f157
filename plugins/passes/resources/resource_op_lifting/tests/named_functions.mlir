// A read or an assignment that names a function is no plain one, and stays.

// RUN: holm-opt %s -o %t
// RUN: holm-opt --tf-resource-op-lifting %s | diff %t -

!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%v: !var, %w: !var) {
  "tf_device.cluster"() ({
    %0 = "tf.ReadVariableOp"(%v) {f = @hook} : (!var) -> tensor<f32>
    "tf.AssignVariableOp"(%w, %0) {f = @hook} : (!var, tensor<f32>) -> ()
    tf_device.return
  }) : () -> ()
  return
}

func.func private @hook() {
  return
}
