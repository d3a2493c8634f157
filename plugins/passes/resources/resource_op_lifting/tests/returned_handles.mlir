// A functional branch that returns a handle it was given is bypassed.

// RUN: holm-opt --tf-resource-op-lifting --split-input-file --verify-diagnostics %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>

// CHECK:      %[[R:.*]]:2 = "tf_device.cluster"
// CHECK-NEXT: "tf.If"(%arg0, %arg2) {{.*}} -> tensor<f32>
// CHECK:      "tf.AssignVariableOp"(%arg1, %[[R]]#1)
// CHECK:      @yes(%arg0: tensor<f32>) -> tensor<f32>
// CHECK:      @no(%arg0: tensor<f32>) -> tensor<f32>
func.func @main(%p: tensor<i1>, %v: !v, %x: !f) -> !f {
  %r = "tf_device.cluster"() ({
    %h, %y = "tf.If"(%p, %v, %x) {then_branch = @yes, else_branch = @no, is_stateless = false}
        : (tensor<i1>, !v, !f) -> (!v, !f)
    "tf.AssignVariableOp"(%h, %y) : (!v, !f) -> ()
    tf_device.return %y : !f
  }) : () -> !f
  return %r : !f
}
func.func private @yes(%v: !v, %x: !f) -> (!v, !f) {
  %y = "tf.Neg"(%x) : (!f) -> !f
  return %v, %y : !v, !f
}
func.func private @no(%v: !v, %x: !f) -> (!v, !f) {
  return %v, %x : !v, !f
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%p: tensor<i1>, %v: !v, %w: !v) {
  "tf_device.cluster"() ({
    // expected-error @+1 {{all of its branches must give the same handle from outside as result #0}}
    %h = "tf.If"(%p, %v, %w) {then_branch = @first, else_branch = @second, is_stateless = false}
        : (tensor<i1>, !v, !v) -> !v
    %x = "tf.ReadVariableOp"(%h) : (!v) -> tensor<f32>
    tf_device.return
  }) : () -> ()
  return
}
func.func private @first(%v: !v, %w: !v) -> !v {
  return %v : !v
}
func.func private @second(%v: !v, %w: !v) -> !v {
  return %w : !v
}
