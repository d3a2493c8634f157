// RUN: holm-opt --tf-tpu-rewrite %s | FileCheck %s

// Five rows go to two cores, in reverse, and the cores are assigned in reverse.
// CHECK: %[[PADDED:.*]] = "tf.Pad"(%arg0, {{.*}} -> tensor<6xf32>
// CHECK: %[[IN:.*]]:2 = "tf.Split"(%{{.*}}, %[[PADDED]])
// CHECK-NEXT: %[[OUT:.*]]:2 = "tf_device.parallel_execute"
// CHECK-NEXT: TPU:1
// CHECK-NEXT: "tf.TPUExecute"(%[[IN]]#1, %{{.*}}#1) {{.*}} -> tensor<3xf32>
// CHECK: TPU:0
// CHECK-NEXT: "tf.TPUExecute"(%[[IN]]#0, %{{.*}}#2)
// CHECK: %[[JOINED:.*]] = "tf.Concat"(%{{.*}}, %[[OUT]]#0, %[[OUT]]#1)
// CHECK: "tf.Slice"(%[[JOINED]], {{.*}} -> tensor<5xf32>
!rows = tensor<5xf32>
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @f(%x: !rows) -> !rows {
    %y = "tf_device.cluster_func"(%x) {func = @g, _xla_compile_device_type = "TPU", _replication_info = "c", num_cores_per_replica = 2, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 1, 0, 0, 0, 0], step_marker_location = "", input_sharding_configuration = ["{devices=[2]1,0}"], output_sharding_configuration = ["{devices=[2]<=[2]}"]} : (!rows) -> !rows
    return %y : !rows
  }
  func.func private @g(%x: !rows) -> !rows {
    return %x : !rows
  }
}
