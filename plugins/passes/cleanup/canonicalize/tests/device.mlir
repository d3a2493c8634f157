// RUN: holm-opt --pass-pipeline='builtin.module(func.func(canonicalize))' %s | FileCheck %s

!f = tensor<f32>
!s = tensor<!tf_type.string>
!v = tensor<!tf_type.resource<!s>>

// CHECK-LABEL: @emptied_launches
// CHECK-NEXT: return %arg0
func.func @emptied_launches(%x: !f) -> !f {
  %outer = "tf_device.launch"() ({
    %inner = "tf_device.launch"() ({
      %dead = "tf.Sin"(%x) : (!f) -> !f
      tf_device.return %x : !f
    }) {device = "a"} : () -> !f
    tf_device.return %inner : !f
  }) {device = "b"} : () -> !f
  return %outer : !f
}

// CHECK-LABEL: @mismatched_launches
// CHECK-COUNT-2: tf_device.launch
func.func @mismatched_launches(%x: !f) -> (tensor<*xf32>, !f) {
  %0 = "tf_device.launch"() ({ tf_device.return %x : !f }) {device = "a"} : () -> tensor<*xf32>
  %1 = "tf_device.launch"() ({ tf_device.return }) {device = "a"} : () -> !f
  return %0, %1 : tensor<*xf32>, !f
}

// CHECK-LABEL: @strings
// CHECK: tf_device.return %arg0, %arg2 :
// CHECK: "tf.AssignVariableOp"(%arg3, %0#1)
// CHECK: return %0#0, %arg1
func.func @strings(%x: !f, %label: !s, %stored: !s, %v: !v) -> (!f, !s) {
  %r:3 = "tf_device.cluster"() ({
    tf_device.return %x, %label, %stored : !f, !s, !s
  }) : () -> (!f, !s, !s)
  "tf.AssignVariableOp"(%v, %r#2) : (!v, !s) -> ()
  return %r#0, %r#1 : !f, !s
}
