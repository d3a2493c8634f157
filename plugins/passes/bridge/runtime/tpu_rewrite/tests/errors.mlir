// RUN: holm-opt --tf-tpu-rewrite --split-input-file --verify-diagnostics %s

!f = tensor<f32>
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @f(%x: !f) {
    // expected-error@+1 {{puts operand #0 on core 7}}
    "tf_device.cluster_func"(%x) {func = @g, _xla_compile_device_type = "TPU", _replication_info = "c", num_cores_per_replica = 2, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 1, 0, 0, 0, 0], step_marker_location = "", input_sharding_configuration = ["{maximal device=7}"], output_sharding_configuration = []} : (!f) -> ()
    return
  }
  func.func private @g(!f)
}

// -----

module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @f() {
    tf_device.replicate {n = 4 : i32} {
      // expected-error@+1 {{has 4 replicas of 1 cores, but the module lists 2 TPUs}}
      "tf_device.cluster_func"() {func = @g, _xla_compile_device_type = "TPU", _replication_info = "c", num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
    }
    return
  }
  func.func private @g()
}

// -----

module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main() attributes {graphdef.graph} {
    // expected-error@+1 {{start with --isolate-compiled-programs}}
    "tf_device.cluster_func"() {func = @g, _xla_compile_device_type = "TPU", _replication_info = "c", num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
    return
  }
  func.func private @g()
}
