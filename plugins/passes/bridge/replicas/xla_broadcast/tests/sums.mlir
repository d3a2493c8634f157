// RUN: holm-opt --tf-xla-broadcast %s | FileCheck %s

!i = tensor<i32>
!m = tensor<4x6xf32>
// CHECK: %[[ZEROS:.*]] = "tf.Fill"
// CHECK-NEXT: tf_device.replicate([%arg0, %[[ZEROS]], %[[ZEROS]]] as
// CHECK-NEXT: %[[PART:.*]] = "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}>
// CHECK: dense<{{\[\[}}0, 1, 2]]>
// CHECK-NEXT: %[[SUM:.*]] = "tf.XlaAllReduce"(%[[PART]],
// CHECK-NEXT: "tf.Use"(%[[SUM]], %arg1, %[[SUM]])
func.func @f(%weights: !m, %step: !i) {
  tf_device.replicate {n = 3 : i32} {
    "tf_device.cluster"() ({
      "tf.Use"(%weights, %step, %weights) : (!m, !i, !m) -> ()
      tf_device.return
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
  }
  return
}
