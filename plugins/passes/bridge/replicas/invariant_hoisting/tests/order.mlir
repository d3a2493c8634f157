// RUN: holm-opt --tf-replicate-invariant-op-hoisting %s | FileCheck %s
// RUN: holm-opt --tf-replicate-invariant-op-hoisting --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!s = tensor<!tf_type.string>
!v = tensor<!tf_type.resource<tensor<f32>>>
!key = tensor<3x!tf_type.string>
// CHECK: %[[SHAPE:.*]] = "tf.Shape"(%arg1)
// CHECK-NEXT: "tf._TPUCompileMlir"(%[[SHAPE]])
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.Local"
// WHY: stays in each replica: it waits for an access that stays
// WHY: stays in each replica: it runs on a replica's device
func.func @f(%v: !v, %a: !f, %b: !f) -> !f {
  %r:2 = tf_device.replicate([%a, %b] as %x: !f) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]}} {
    "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
    %own = "tf.ReadVariableOp"(%v) : (!v) -> !f
    %shape = "tf.Shape"(%x) : (!f) -> tensor<0xi64>
    %c:2 = "tf._TPUCompileMlir"(%shape) {metadata = ""} : (tensor<0xi64>) -> (!s, !key)
    "tf.Local"() {device = "TPU_REPLICATED_CORE_0"} : () -> ()
    tf_device.return %own : !f
  }
  return %r#1 : !f
}
