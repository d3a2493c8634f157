// RUN: holm-opt --tf-tpu-cluster-formation --verify-diagnostics %s | FileCheck %s
// RUN: not holm-opt --tf-tpu-cluster-formation=strict %s 2>&1 | FileCheck %s --check-prefix=STRICT

// CHECK:      tf.OnHost
// CHECK-NEXT: tf_device.cluster
// CHECK-NEXT:   tf.First
// CHECK-NEXT:   tf.Last
// STRICT: error: 'tf.OnHost' {{.*}}depends on cluster 'a', which depends on it
func.func @main() {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  "tf.First"() {_replication_info = "a", _xla_compile_device_type = "TPU"} : () -> ()
  // expected-warning@+1 {{has to run before cluster 'a', although it should follow the effect of 'tf.First'}}
  "tf.OnHost"() : () -> ()
  "tf.Last"() {_replication_info = "a", _xla_compile_device_type = "TPU"} : () -> ()
  return
}
