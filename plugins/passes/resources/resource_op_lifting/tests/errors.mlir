// What cannot be lifted is refused, at the op that is to blame.

// RUN: { holm-opt --split-input-file --tf-resource-op-lifting %s 2>&1; test $? = 1; } | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>
func.func @main(%v: !v) {
  "tf_device.cluster"() ({
    "tf.PartitionedCall"(%v) {f = @again} : (!v) -> ()
    tf_device.return
  }) : () -> ()
  return
}
func.func private @again(%v: !v) {
  // CHECK: :[[@LINE+1]]:3: error: 'tf.PartitionedCall' is a recursive call of @again
  "tf.PartitionedCall"(%v) {f = @again} : (!v) -> ()
  return
}

// -----

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>
func.func @main(%p: tensor<i1>, %v: !v, %w: !v) {
  "tf_device.cluster"() ({
    // CHECK: error: 'tf.IfRegion' {{.*}} must give the same handle from outside as result #0
    %h = "tf.IfRegion"(%p) ({ "tf.Yield"(%v) : (!v) -> () }, { "tf.Yield"(%w) : (!v) -> () }) {is_stateless = true} : (tensor<i1>) -> !v
    tf_device.return
  }) : () -> ()
  return
}

// -----

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>
func.func @main(%v: !v, %w: !v) {
  "tf_device.cluster"() ({
    // CHECK: error: 'tf.While' {{.*}} must give back the handle that it takes at position #0
    %h:2 = "tf.While"(%v, %w) {body = @swap, cond = @go, is_stateless = true} : (!v, !v) -> (!v, !v)
    tf_device.return
  }) : () -> ()
  return
}
func.func private @swap(%v: !v, %w: !v) -> (!v, !v) {
  return %w, %v : !v, !v
}
func.func private @go(%v: !v, %w: !v) -> tensor<i1> {
  %p = "tf.Mystery"() : () -> tensor<i1>
  return %p : tensor<i1>
}

// -----

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>
func.func @main(%p: tensor<i1>, %v: !v, %x: !f) {
  "tf_device.cluster"() ({
    // CHECK: error: 'tf.WhileRegion' {{.*}} its condition must not assign a variable
    "tf.WhileRegion"() ({
      "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
      "tf.Yield"(%p) : (tensor<i1>) -> ()
    }, { "tf.Yield"() : () -> () }) {is_stateless = false} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>
func.func @main() {
  "tf_device.cluster"() ({
    %h = "tf.PartitionedCall"() {f = @open} : () -> !v
    tf_device.return
  }) : () -> ()
  return
}
// CHECK: error: 'func.func' {{.*}} returns as result #0 must be one of its arguments
func.func private @open() -> !v {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  return %v : !v
}

// -----

func.func @main() {
  "tf_device.cluster"() ({
    // CHECK: error: 'tf.PartitionedCall' calls into a nested module
    "tf.PartitionedCall"() {f = @inner::@idle} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}
module @inner {
  func.func @idle() {
    return
  }
}
