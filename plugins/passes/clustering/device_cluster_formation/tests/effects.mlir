// RUN: holm-opt --tf-device-cluster-formation=strict=false %s | FileCheck %s --check-prefixes=CHECK,LAX
// RUN: holm-opt --tf-device-cluster-formation %s | FileCheck %s --check-prefixes=CHECK,STRICT

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @write_follows_read
// CHECK-NEXT: tf_device.launch
// CHECK-NEXT:   tf.ReadVariableOp
// CHECK-NEXT:   tf.Neg
// CHECK:      tf.AssignVariableOp
func.func @write_follows_read(%v: !v, %x: !f) -> !f {
  %0 = "tf.ReadVariableOp"(%v) {device = "a"} : (!v) -> !f
  "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
  %1 = "tf.Neg"(%0) {device = "a"} : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @moved_user_takes_its_successor
// CHECK-NEXT: tf_device.launch
// CHECK:      tf.AssignVariableOp
// CHECK-NEXT: tf.ReadVariableOp
func.func @moved_user_takes_its_successor(%v: !v, %x: !f) -> !f {
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  "tf.AssignVariableOp"(%v, %0) : (!v, !f) -> ()
  %1 = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %2 = "tf.Abs"(%x) {device = "a"} : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @cycle_through_effects
// CHECK:      tf.Neg
// CHECK:      tf.AssignAddVariableOp
// CHECK-NEXT: tf_device.launch
// CHECK-NEXT:   tf.AssignVariableOp
func.func @cycle_through_effects(%v: !v, %x: !f) {
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  "tf.AssignAddVariableOp"(%v, %0) : (!v, !f) -> ()
  %1 = "tf.Abs"(%x) {device = "a"} : (!f) -> !f
  "tf.AssignVariableOp"(%v, %x) {device = "a"} : (!v, !f) -> ()
  return
}

// An effect between two members splits them only if it depends on the first.
// CHECK-LABEL: @effect_between_members
// CHECK-NEXT: tf.AssignAddVariableOp
// CHECK-NEXT: tf_device.launch
// CHECK-NEXT:   tf.Neg
// CHECK-NEXT:   tf.AssignVariableOp
func.func @effect_between_members(%v: !v, %x: !f) {
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  "tf.AssignAddVariableOp"(%v, %x) : (!v, !f) -> ()
  "tf.AssignVariableOp"(%v, %0) {device = "a"} : (!v, !f) -> ()
  return
}

// CHECK-LABEL: @unknown_ops_keep_their_order
// CHECK: tf.First
// CHECK: tf.Neg
// CHECK: tf.Second
func.func @unknown_ops_keep_their_order(%i: tensor<i32>, %x: !f) {
  "tf.First"() {device = "a"} : () -> ()
  "tf.CaseRegion"(%i) ({
    "tf.Second"() : () -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i32>) -> ()
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  return
}

// CHECK-LABEL: @unknown_op_without_handle
// LAX:     tf.ReadVariableOp
// CHECK:   tf.Unknown
// STRICT:  tf.ReadVariableOp
// CHECK:   tf.Neg
func.func @unknown_op_without_handle(%v: !v) -> !f {
  "tf.Unknown"() {device = "a"} : () -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %1 = "tf.Neg"(%0) {device = "a"} : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @unknown_op_with_handle
// CHECK: tf.Unknown
// CHECK: tf.ReadVariableOp
// CHECK: tf.Neg
func.func @unknown_op_with_handle(%v: !v) -> !f {
  "tf.Unknown"(%v) {device = "a"} : (!v) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %1 = "tf.Neg"(%0) {device = "a"} : (!f) -> !f
  return %1 : !f
}

// The value read goes no further than an unused result of tf.IdentityN.
// CHECK-LABEL: @idle_read
// CHECK-NEXT: tf.ReadVariableOp
// CHECK-NEXT: tf_device.launch
// CHECK-NEXT:   tf.AssignVariableOp
// CHECK-NEXT:   tf.Neg
// CHECK-NEXT:   tf.IdentityN
func.func @idle_read(%v: !v, %x: !f) -> !f {
  "tf.AssignVariableOp"(%v, %x) {device = "a"} : (!v, !f) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %1 = "tf.Neg"(%0) {device = "a"} : (!f) -> !f
  %2:2 = "tf.IdentityN"(%1, %x) {device = "a"} : (!f, !f) -> (!f, !f)
  return %2#1 : !f
}

// CHECK-LABEL: @read_through_identity
// CHECK-NEXT: tf_device.launch
// CHECK-NEXT:   tf.AssignVariableOp
// CHECK:      tf.ReadVariableOp
// CHECK-NEXT: tf_device.launch
func.func @read_through_identity(%v: !v, %x: !f) -> !f {
  "tf.AssignVariableOp"(%v, %x) {device = "a"} : (!v, !f) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %1:2 = "tf.IdentityN"(%0, %x) {device = "a"} : (!f, !f) -> (!f, !f)
  return %1#0 : !f
}
