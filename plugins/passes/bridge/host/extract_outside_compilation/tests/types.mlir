// RUN: holm-opt --tf-extract-outside-compilation %s | FileCheck %s

// A cluster may say less of a result than the value that it returns does.
// CHECK: %[[BOTH:.*]] = "tf_device.parallel_execute"
// CHECK: "tf_device.cluster"
// CHECK: %[[CAST:.*]] = "tf.Cast"{{.*}} : (tensor<4xf32>) -> tensor<*xf32>
// CHECK-NEXT: tf_device.return %[[CAST]]
// CHECK: return %[[BOTH]] : tensor<*xf32>
!f = tensor<4xf32>
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0"]} {
  func.func @f(%x: !f) -> tensor<*xf32> {
    %r = "tf_device.cluster"() ({
      %a = "tf.Abs"(%x) : (!f) -> !f
      %b = "tf.Neg"(%a) {_xla_outside_compilation = "0"} : (!f) -> !f
      %c = "tf.Exp"(%b) : (!f) -> !f
      tf_device.return %c : !f
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> tensor<*xf32>
    return %r : tensor<*xf32>
  }
}
