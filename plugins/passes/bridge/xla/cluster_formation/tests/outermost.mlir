// RUN: holm-opt --tf-xla-cluster-formation %s | FileCheck %s

// CHECK-LABEL: func private @host
// CHECK-SAME: tf._noinline = true
// CHECK-NEXT: tf_device.cluster
// CHECK: _cluster_outlined_function_name = "compiled", _xla_compile_device_type = "CPU"
// CHECK-LABEL: func private @compiled
// CHECK-NOT: tf_device.cluster
func.func @f() {
  "tf.StatefulPartitionedCall"() {f = @host, config = "", config_proto = "", executor_type = ""} : () -> ()
  return
}
func.func private @host() {
  "tf.StatefulPartitionedCall"() {f = @compiled, config = "", config_proto = "", executor_type = "", _xla_compile_device_type = "CPU"} : () -> ()
  return
}
func.func private @compiled() {
  "tf.StatefulPartitionedCall"() {f = @inner, config = "", config_proto = "", executor_type = "", _xla_compile_device_type = "CPU"} : () -> ()
  return
}
func.func private @inner() {
  return
}
