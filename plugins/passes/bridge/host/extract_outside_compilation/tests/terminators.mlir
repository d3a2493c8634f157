// RUN: holm-opt --tf-extract-outside-compilation %s | FileCheck %s

// A terminator stays on the TPU, whatever its mark, and is sent what it yields.
// CHECK: "tf_device.launch"
// CHECK: %[[ON_HOST:.*]] = "tf.Neg"
// CHECK-NEXT: "tf._XlaSendFromHost"(%[[ON_HOST]],
// CHECK: "tf_device.cluster"
// CHECK: %[[SENT:.*]] = "tf._XlaHostComputeMlir"
// CHECK-NEXT: "tf.Yield"(%[[SENT]])
!f = tensor<f32>
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0"]} {
  func.func @f(%x: !f, %p: tensor<i1>) -> !f {
    %r = "tf_device.cluster"() ({
      %0 = "tf.IfRegion"(%p) ({
        %1 = "tf.Neg"(%x) {_xla_outside_compilation = "0"} : (!f) -> !f
        "tf.Yield"(%1) {_xla_outside_compilation = "0"} : (!f) -> ()
      }, {
        "tf.Yield"(%x) : (!f) -> ()
      }) {is_stateless = true} : (tensor<i1>) -> !f
      tf_device.return %0 : !f
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> !f
    return %r : !f
  }
}
