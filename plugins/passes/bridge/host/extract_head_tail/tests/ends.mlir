// RUN: holm-opt --tf-extract-head-tail-outside-compilation %s | FileCheck %s
// RUN: holm-opt --tf-extract-head-tail-outside-compilation --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// The read waits for the TPU's write, and the next write for the read.
// CHECK: %[[HEAD:.*]] = "tf_device.launch"() <{device = "{{.*}}CPU:0"}>
// CHECK-NEXT: "tf.Neg"(%arg1) :
// CHECK: %[[MIDDLE:.*]] = "tf_device.cluster"
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[HEAD]])
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0) {_xla_outside_compilation
// CHECK: %[[TAIL:.*]] = "tf_device.launch"
// CHECK-NEXT: "tf.Exp"(%[[MIDDLE]]) :
// CHECK: return %[[TAIL]], %[[HEAD]]
// WHY: 'tf.Neg' runs on the host before its program
// WHY: 'tf.Exp' runs on the host after its program
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @f(%v: !v, %x: !f) -> (!f, !f) {
    %r:2 = "tf_device.cluster"() ({
      %a = "tf.Neg"(%x) {_xla_outside_compilation = "0"} : (!f) -> !f
      "tf.AssignVariableOp"(%v, %a) : (!v, !f) -> ()
      %b = "tf.ReadVariableOp"(%v) {_xla_outside_compilation = "0"} : (!v) -> !f
      "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
      %c = "tf.Exp"(%b) {_xla_outside_compilation = "0"} : (!f) -> !f
      tf_device.return %c, %a : !f, !f
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> (!f, !f)
    return %r#0, %r#1 : !f, !f
  }
}
