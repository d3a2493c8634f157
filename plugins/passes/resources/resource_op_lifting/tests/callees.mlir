// Variables leave calls, and the conditionals and loops that name functions.

// RUN: holm-opt --tf-resource-op-lifting %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>

// CHECK-LABEL: func @loop
// CHECK: %3:2 = "tf.While"(%0, %1) <{body = @body, cond = @cond
// CHECK-NEXT: tf_device.return %3#0 :
// CHECK: "tf.AssignVariableOp"(%arg0, %2)
// CHECK-NEXT: return
func.func @loop(%sum: !v, %unused: !v, %limit: !v) {
  "tf_device.cluster"() ({
    %r:3 = "tf.While"(%sum, %unused, %limit) {body = @body, cond = @cond, is_stateless = false} : (!v, !v, !v) -> (!v, !v, !v)
    tf_device.return
  }) : () -> ()
  return
}
// CHECK: @body(%arg0: tensor<f32>, %arg1: tensor<f32> {tf.note})
// CHECK-NEXT: %0 = "tf.Exp"(%arg0)
// CHECK-NEXT: return %0, %arg1
func.func private @body(%sum: !v, %unused: !v, %limit: !v {tf.note}) -> (!v, !v, !v) {
  %a = "tf.ReadVariableOp"(%sum) : (!v) -> !f
  %b = "tf.Exp"(%a) : (!f) -> !f
  "tf.AssignVariableOp"(%sum, %b) : (!v, !f) -> ()
  return %sum, %unused, %limit : !v, !v, !v
}
// CHECK: @cond(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT: "tf.Less"(%arg0, %arg1)
func.func private @cond(%sum: !v, %unused: !v, %limit: !v) -> tensor<i1> {
  %a = "tf.ReadVariableOp"(%sum) : (!v) -> !f
  %b = "tf.ReadVariableOp"(%limit) : (!v) -> !f
  %go = "tf.Less"(%a, %b) : (!f, !f) -> tensor<i1>
  return %go : tensor<i1>
}

// The call outside the cluster keeps the function that it had.
// CHECK-LABEL: func @shared
// CHECK-NEXT: call @grow(%arg1)
// CHECK: [[ONCE:%.]] = "tf.Case"(%arg0, %0) <{branches = [@grow_lifted, @idle, @grow_lifted]
// CHECK-NEXT: [[TWICE:%.]] = "tf.PartitionedCall"([[ONCE]]) <{f = @grow_lifted}
// CHECK-NEXT: tf_device.return [[TWICE]]
func.func @shared(%i: tensor<i32>, %v: !v) {
  func.call @grow(%v) : (!v) -> ()
  "tf_device.cluster"() ({
    "tf.Case"(%i, %v) {branches = [@grow, @idle, @grow], is_stateless = false} : (tensor<i32>, !v) -> ()
    "tf.PartitionedCall"(%v) {f = @grow} : (!v) -> ()
    tf_device.return
  }) : () -> ()
  return
}
// CHECK: @grow(%arg0: tensor<!tf_type.resource<tensor<f32>>>) {
func.func private @grow(%v: !v) {
  %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %b = "tf.Exp"(%a) : (!f) -> !f
  "tf.AssignVariableOp"(%v, %b) : (!v, !f) -> ()
  return
}
// CHECK: @idle(%arg0: tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %arg0
func.func private @idle(%v: !v) {
  return
}

// CHECK-LABEL: func @returned_handle
// CHECK-NEXT: %0 = "tf.ReadVariableOp"(%arg0)
// CHECK: [[SET:%.]] = "tf.PartitionedCall"(%0, %arg1) <{f = @set_resource_lifted}
// CHECK-NEXT: tf_device.return [[SET]], [[SET]]
func.func @returned_handle(%v: !v, %x: !f) -> !f {
  %r = "tf_device.cluster"() ({
    %h = "tf.PartitionedCall"(%v, %x) {f = @set} : (!v, !f) -> !v
    %a = "tf.ReadVariableOp"(%h) : (!v) -> !f
    tf_device.return %a : !f
  }) : () -> !f
  return %r : !f
}
func.func private @set(%v: !v, %x: !f) -> !v {
  "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
  return %v : !v
}

// Neither a declaration nor recursion without handles holds other variables.
// CHECK-LABEL: func @opaque_callees
// CHECK-NEXT: "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.PartitionedCall"(%arg0) <{f = @elsewhere}
// CHECK-NEXT: "tf.PartitionedCall"() <{f = @again}
func.func @opaque_callees(%v: !v, %w: !v) {
  "tf_device.cluster"() ({
    "tf.PartitionedCall"(%v) {f = @elsewhere} : (!v) -> ()
    "tf.PartitionedCall"() {f = @again} : () -> ()
    %a = "tf.ReadVariableOp"(%w) : (!v) -> !f
    tf_device.return
  }) : () -> ()
  return
}
func.func private @elsewhere(!v)
func.func private @again() {
  "tf.PartitionedCall"() {f = @again} : () -> ()
  return
}

// CHECK: func private @grow_lifted(%arg0: tensor<f32>) -> tensor<f32>
// CHECK: func private @set_resource_lifted(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %arg1
// CHECK-NOT: func
