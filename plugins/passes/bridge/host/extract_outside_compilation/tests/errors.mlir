// RUN: holm-opt --tf-extract-outside-compilation --verify-diagnostics %s

!s = tensor<!tf_type.string>
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @f() {
    "tf_device.cluster"() ({
      %text = "tf.Name"() {_xla_outside_compilation = "0"} : () -> !s
      // expected-error@+1 {{from the host, which cannot be sent}}
      "tf.Step"(%text) : (!s) -> ()
      tf_device.return
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
    return
  }
}
