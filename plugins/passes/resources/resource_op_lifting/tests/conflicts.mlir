// No value is forwarded, and no access moves, past an access that conflicts.

// RUN: holm-opt --tf-resource-op-lifting %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>

// CHECK-LABEL: func @update_between
// CHECK: "tf.AssignAddVariableOp"
// CHECK-NEXT: [[NEW:%.]] = "tf.ReadVariableOp"
// CHECK-NEXT: tf_device.return [[NEW]]
func.func @update_between(%v: !v, %x: !f) -> !f {
  %r = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
    "tf.AssignAddVariableOp"(%v, %x) : (!v, !f) -> ()
    %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
    tf_device.return %a : !f
  }) : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @two_handles_to_one_variable
// CHECK: tf_device.return %arg0, %arg0
func.func @two_handles_to_one_variable(%x: !f) -> !f {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %same = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %r = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
    %a = "tf.ReadVariableOp"(%same) : (!v) -> !f
    tf_device.return %a : !f
  }) : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @read_in_launch
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %arg1)
// CHECK-NEXT: "tf_device.launch"
func.func @read_in_launch(%v: !v, %x: !f) {
  "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
    %r = "tf_device.launch"() ({
      %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
      tf_device.return %a : !f
    }) {device = "CPU"} : () -> !f
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func @callee_opens_by_name
// CHECK: "tf.ReadVariableOp"(%1)
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.PartitionedCall"
// CHECK-NEXT: "tf.ReadVariableOp"(%0)
// CHECK-NEXT: tf_device.return
func.func @callee_opens_by_name(%x: !f) {
  %named = "tf.VarHandleOp"() {container = "", shared_name = "named"} : () -> !v
  %other = "tf.VarHandleOp"() {container = "", shared_name = "other"} : () -> !v
  "tf_device.cluster"() ({
    "tf.PartitionedCall"(%x) {f = @set_named} : (!f) -> ()
    %a = "tf.ReadVariableOp"(%named) : (!v) -> !f
    %b = "tf.ReadVariableOp"(%other) : (!v) -> !f
    tf_device.return
  }) : () -> ()
  return
}
func.func private @set_named(%x: !f) {
  %named = "tf.VarHandleOp"() {container = "", shared_name = "named"} : () -> !v
  "tf.AssignVariableOp"(%named, %x) : (!v, !f) -> ()
  return
}

// The two may be one, so the later assignment stays the later.
// CHECK-LABEL: func @assignments_keep_their_order
// CHECK: tf_device.return %arg1, %arg2
// CHECK: "tf.AssignVariableOp"(%0, %2#0)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %2#1)
func.func @assignments_keep_their_order(%v: !v, %x: !f, %y: !f) {
  %any = "tf.Mystery"() : () -> !v
  "tf_device.cluster"() ({
    %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
    "tf.AssignVariableOp"(%any, %x) : (!v, !f) -> ()
    "tf.AssignVariableOp"(%v, %y) : (!v, !f) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// Each branch would write back the old value of the other's variable.
// CHECK-LABEL: func @one_variable_passed_twice
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.If"(%arg0, %arg1, %arg1, %arg2)
func.func @one_variable_passed_twice(%p: tensor<i1>, %v: !v, %x: !f) {
  "tf_device.cluster"() ({
    "tf.If"(%p, %v, %v, %x) {then_branch = @first, else_branch = @second, is_stateless = false} : (tensor<i1>, !v, !v, !f) -> ()
    tf_device.return
  }) : () -> ()
  return
}
func.func private @first(%a: !v, %b: !v, %x: !f) {
  "tf.AssignVariableOp"(%a, %x) : (!v, !f) -> ()
  return
}
func.func private @second(%a: !v, %b: !v, %x: !f) {
  "tf.AssignVariableOp"(%b, %x) : (!v, !f) -> ()
  return
}

// The read comes before the assignment, but after that of the round before.
// CHECK-LABEL: func @later_round
// CHECK: "tf.WhileRegion"()
// CHECK: "tf.ReadVariableOp"(%0)
// CHECK: "tf.AssignVariableOp"(%arg1,
// CHECK-NEXT: "tf.Yield"()
func.func @later_round(%p: tensor<i1>, %v: !v) {
  %any = "tf.Mystery"() : () -> !v
  "tf_device.cluster"() ({
    "tf.WhileRegion"() ({
      "tf.Yield"(%p) : (tensor<i1>) -> ()
    }, {
      %a = "tf.ReadVariableOp"(%any) : (!v) -> !f
      %b = "tf.Exp"(%a) : (!f) -> !f
      "tf.AssignVariableOp"(%v, %b) : (!v, !f) -> ()
      "tf.Yield"() : () -> ()
    }) {is_stateless = false} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func private @set_then_get
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %arg2)
// CHECK-NEXT: "tf.ReadVariableOp"(%arg1)
// CHECK-NOT: _lifted
func.func private @set_then_get(%a: !v, %b: !v, %x: !f) -> !f {
  "tf.AssignVariableOp"(%a, %x) : (!v, !f) -> ()
  %r = "tf.ReadVariableOp"(%b) : (!v) -> !f
  return %r : !f
}
func.func @unknown_handles_passed(%x: !f) {
  %any:2 = "tf.Mystery"() : () -> (!v, !v)
  "tf_device.cluster"() ({
    %r = "tf.PartitionedCall"(%any#0, %any#1, %x) {f = @set_then_get} : (!v, !v, !f) -> !f
    tf_device.return
  }) : () -> ()
  return
}
