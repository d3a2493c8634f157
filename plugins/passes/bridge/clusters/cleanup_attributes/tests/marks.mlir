// RUN: holm-opt --tf-tpu-cleanup-cluster-attributes %s | FileCheck %s

// CHECK: "tf.Plain"() : ()
// CHECK-NEXT: "tf.OnCore"() {device = "/device:TPU_REPLICATED_CORE:1"} :
// CHECK: "tf.Outside"() {device = "/cpu:0"}
func.func @f() {
  "tf_device.cluster"() ({
    "tf.Plain"() {_xla_compile_device_type = "TPU", _replication_info = "c", _class = ["loc:@v"], device = "/cpu:0"} : () -> ()
    "tf.OnCore"() {_xla_compile_device_type = "TPU", _replication_info = "c", device = "/device:TPU_REPLICATED_CORE:1"} : () -> ()
    tf_device.return
  }) : () -> ()
  "tf.Outside"() {device = "/cpu:0"} : () -> ()
  return
}
