// RUN: holm-opt %s --tf-readonly-references-to-resources | FileCheck %s

// A slot is placed with its variable, but is not that variable.
// CHECK: %[[H:.*]] = "tf.VarHandleOp"() <{container = "", shared_name = "w/Adam"}>
// CHECK: "tf.ReadVariableOp"(%[[H]])
func.func @main() -> tensor<2xf32> {
  %v = "tf.VariableV2"() {_class = ["loc:@w"], container = "", graphdef.name = "w/Adam", shape = #tf_type.shape<2>, shared_name = ""} : () -> tensor<2x!tf_type.f32ref>
  %0 = "tf.Identity"(%v) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
