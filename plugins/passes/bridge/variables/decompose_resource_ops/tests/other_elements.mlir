// RUN: holm-opt --tf-device-decompose-resource-ops %s | FileCheck %s --implicit-check-not=ReadVariableOp

// The variable holds floats, and these ops say otherwise.
// CHECK: "tf.AssignSubVariableOp"
// CHECK: "tf.ResourceScatterAdd"
// CHECK: "tf.ResourceGather"
!handle = tensor<!tf_type.resource<tensor<2xf32>>>
!ints = tensor<2xi32>
func.func @f(%v: !handle, %n: !ints) -> !ints {
  "tf.AssignSubVariableOp"(%v, %n) : (!handle, !ints) -> ()
  "tf.ResourceScatterAdd"(%v, %n, %n) : (!handle, !ints, !ints) -> ()
  %0 = "tf.ResourceGather"(%v, %n) : (!handle, !ints) -> !ints
  return %0 : !ints
}
