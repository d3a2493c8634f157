// RUN: holm-opt --tf-tpu-rewrite %s | FileCheck %s
// RUN: holm-opt --tf-tpu-rewrite=tpu-compile-metadata-debug %s | FileCheck %s --check-prefix=TEXT

!f = tensor<f32>
!s = tensor<!tf_type.string>
// The status leaves the replicas, and the program has none of Holm's own marks.
// CHECK: %[[R:.*]]:4 = tf_device.replicate
// CHECK-SAME: TPU_REPLICATED_CORE_0 = ["{{.*}}TPU:0", "{{.*}}TPU:1"]
// CHECK: metadata = "\0A\0B\08\01\12\00\18\01\22\00b\01\00\12\02\0A\00\18\02 \01\88\01
// CHECK-NOT: graphdef
// CHECK-SAME: func.func @main
// CHECK-NOT: graphdef
// CHECK-SAME: func.func private @helper
// CHECK: "tf.TPUCompileSucceededAssert"
// CHECK: <{device = "TPU_REPLICATED_CORE_0"}>
// CHECK-NEXT: "tf.TPUExecute"(%arg1, %{{.*}}#1)
// CHECK: return %[[R]]#1, %[[R]]#2
// TEXT: args {\0A dtype: DT_FLOAT\0A shape {\0A }\0A kind: PARAMETER
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @f(%a: !f) -> (!f, !s) {
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "c"} : () -> !s
    %r:2 = tf_device.replicate([%a, %a] as %x: !f) {n = 2 : i32} {
      %y = "tf_device.cluster_func"(%x) {func = @g, _xla_compile_device_type = "TPU", _replication_info = "c", num_cores_per_replica = 1, topology = "", device_assignment = [], step_marker_location = "", input_sharding_configuration = [""], output_sharding_configuration = [""]} : (!f) -> !f
      tf_device.return %y : !f
    }
    return %r#1, %status : !f, !s
  }
  func.func private @g(%x: !f) -> !f {
    %y = "tf.PartitionedCall"(%x) {f = @helper, config = "", config_proto = "", executor_type = "", graphdef.name = "call@g"} : (!f) -> !f
    return %y : !f
  }
  func.func private @helper(%x: !f) -> !f {
    return %x : !f
  }
}
