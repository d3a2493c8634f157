// Variables leave clusters, and the conditionals and loops with regions in them.

// RUN: holm-opt --tf-resource-op-lifting %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>

// CHECK-LABEL: func @straight
// CHECK-NEXT: %0 = "tf.ReadVariableOp"(%arg0) {note} :
// CHECK-NEXT: %1:2 = "tf_device.cluster"
// CHECK-NEXT: %2 = "tf.Exp"(%0)
// CHECK-NEXT: %3 = "tf.Exp"(%2)
// CHECK-NEXT: tf_device.return %2, %3
// CHECK-NEXT: })
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %1#1) <{validate_shape = false}>
// CHECK-NEXT: return %1#0
func.func @straight(%v: !v) -> !f {
  %r = "tf_device.cluster"() ({
    %same = "tf.Identity"(%v) : (!v) -> !v
    %a = "tf.ReadVariableOp"(%same) {device = "/device:TPU:0", note} : (!v) -> !f
    %b = "tf.Exp"(%a) : (!f) -> !f
    "tf.AssignVariableOp"(%v, %b) : (!v, !f) -> ()
    %c = "tf.ReadVariableOp"(%same) : (!v) -> !f
    %d = "tf.Exp"(%c) : (!f) -> !f
    "tf.AssignVariableOp"(%v, %d) : (!v, !f) -> ()
    tf_device.return %c : !f
  }) : () -> !f
  return %r : !f
}

// A branch that does not assign gives the old value.
// CHECK-LABEL: func @branches
// CHECK-NEXT: %0 = "tf.ReadVariableOp"(%arg2)
// CHECK-NEXT: %1:2 = "tf_device.cluster"
// CHECK-NEXT: %2:2 = "tf.IfRegion"
// CHECK-NEXT: "tf.Yield"(%arg3, %arg3)
// CHECK-NEXT: }, {
// CHECK-NEXT: "tf.Yield"(%arg4, %0)
// CHECK: tf_device.return %2#1, %2#0
// CHECK: "tf.AssignVariableOp"(%arg2, %1#0)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %1#1)
func.func @branches(%p: tensor<i1>, %both: !v, %one: !v, %x: !f, %y: !f) {
  "tf_device.cluster"() ({
    %h = "tf.IfRegion"(%p) ({
      "tf.AssignVariableOp"(%both, %x) : (!v, !f) -> ()
      "tf.AssignVariableOp"(%one, %x) : (!v, !f) -> ()
      "tf.Yield"(%one) : (!v) -> ()
    }, {
      "tf.AssignVariableOp"(%both, %y) : (!v, !f) -> ()
      "tf.Yield"(%one) : (!v) -> ()
    }) {is_stateless = false} : (tensor<i1>) -> !v
    tf_device.return
  }) : () -> ()
  return
}

// The condition forwards its arguments, so it loses one and gains one.
// CHECK-LABEL: func @loop
// CHECK-NEXT: %0 = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %1 = "tf.ReadVariableOp"(%arg0)
// CHECK: "tf.WhileRegion"(%arg2, %1)
// CHECK: "tf.Less"(%arg3, %0)
// CHECK-NEXT: "tf.Yield"(%{{.}}, %arg3, %arg4)
// CHECK: [[NEXT:%.]] = "tf.Exp"(%arg4)
// CHECK-NEXT: "tf.Yield"([[NEXT]], [[NEXT]])
// CHECK: "tf.AssignVariableOp"(%arg0, %2)
func.func @loop(%v: !v, %limit: !v, %x: !f) {
  "tf_device.cluster"() ({
    %r:2 = "tf.WhileRegion"(%v, %x) ({
    ^bb0(%h: !v, %a: !f):
      %end = "tf.ReadVariableOp"(%limit) : (!v) -> !f
      %go = "tf.Less"(%a, %end) : (!f, !f) -> tensor<i1>
      "tf.Yield"(%go, %h, %a) : (tensor<i1>, !v, !f) -> ()
    }, {
    ^bb0(%h: !v, %a: !f):
      %old = "tf.ReadVariableOp"(%h) : (!v) -> !f
      %new = "tf.Exp"(%old) : (!f) -> !f
      "tf.AssignVariableOp"(%h, %new) : (!v, !f) -> ()
      "tf.Yield"(%h, %new) : (!v, !f) -> ()
    }) {is_stateless = false} : (!v, !f) -> (!v, !f)
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func @handle_made_inside
// CHECK-NEXT: %0 = "tf_device.cluster"
// CHECK-NEXT: "tf.VarHandleOp"
// CHECK: return %0
func.func @handle_made_inside() -> !v {
  %r = "tf_device.cluster"() ({
    %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
    tf_device.return %v : !v
  }) : () -> !v
  return %r : !v
}

// CHECK-LABEL: func @predicate_keeps_its_type
// CHECK: [[P:%.]] = "tf.Identity"(%arg0)
// CHECK-NEXT: "tf.IfRegion"([[P]])
func.func @predicate_keeps_its_type(%any: tensor<*xi1>) {
  "tf_device.cluster"() ({
    %p = "tf.Identity"(%any) : (tensor<*xi1>) -> tensor<i1>
    "tf.IfRegion"(%p) ({ "tf.Yield"() : () -> () }, { "tf.Yield"() : () -> () }) {is_stateless = false} : (tensor<i1>) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func @local_variable
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: tf_device.return %arg0
func.func @local_variable(%x: !f) -> !f {
  %r = "tf_device.cluster"() ({
    %v = "tf.MlirLocalVarOp"() : () -> !v
    "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
    %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
    tf_device.return %a : !f
  }) : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @initialized
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: [[TRUE:%.*]] = "tf.Const"() <{value = dense<true>
// CHECK-NEXT: "tf.MlirLocalVarOp"
// CHECK-NEXT: [[ASKED:%.]] = "tf.VarIsInitializedOp"
// CHECK: tf_device.return [[TRUE]], [[ASKED]], [[TRUE]]
func.func @initialized(%given: !v, %x: !f) {
  %r:3 = "tf_device.cluster"() ({
    %a = "tf.VarIsInitializedOp"(%given) : (!v) -> tensor<i1>
    %v = "tf.MlirLocalVarOp"() : () -> !v
    %b = "tf.VarIsInitializedOp"(%v) : (!v) -> tensor<i1>
    "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
    %c = "tf.VarIsInitializedOp"(%v) : (!v) -> tensor<i1>
    tf_device.return %a, %b, %c : tensor<i1>, tensor<i1>, tensor<i1>
  }) : () -> (tensor<i1>, tensor<i1>, tensor<i1>)
  return
}
