// RUN: holm-opt --tf-convert-to-legacy-compile-and-replicate-attributes --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: "tf.A"() {_tpu_replicate = "c"} :
// CHECK-NEXT: "tf.B"() {_xla_compile_device_type = "CPU"} :
func.func @f() {
  "tf.A"() {_xla_compile_device_type = "TPU", _replication_info = "c"} : () -> ()
  "tf.B"() {_xla_compile_device_type = "CPU"} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{without '_xla_compile_device_type'}}
  "tf.A"() {_replication_info = "c"} : () -> ()
  return
}
