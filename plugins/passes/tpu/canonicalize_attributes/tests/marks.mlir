// RUN: holm-opt --tf-canonicalize-compile-and-replicate-attributes --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: func @replicated() attributes {_replication_info = "outer", _xla_compile_device_type = "TPU"}
func.func @replicated() attributes {_tpu_replicate = "outer"} {
  // CHECK-NEXT: "tf.A"() {_replication_info = "c", _xla_compile_device_type = "TPU"}
  // CHECK-NEXT: "tf.B"() {_replication_info = "c", _xla_compile_device_type = "TPU"}
  "tf.A"() {_tpu_replicate = "c"} : () -> ()
  "tf.B"() {_tpu_replicate = "c"} : () -> ()
  // CHECK-NEXT: "tf.Stale"() {_replication_info = "new", _xla_compile_device_type = "TPU"}
  "tf.Stale"() {_tpu_replicate = "new", _replication_info = "old", _xla_compile_device_type = "GPU"} : () -> ()
  // CHECK-NEXT: "tf.Both"() {_replication_info = "c", _xla_compile_device_type = "TPU", device = "/cpu:0"}
  "tf.Both"() {_tpu_replicate = "c", _XlaMustCompile = true, device = "/cpu:0"} : () -> ()
  // CHECK-NEXT: "tf.Host"() : ()
  "tf.Host"() : () -> ()
  return
}

// -----

// CHECK-LABEL: func @must_compile
func.func @must_compile() {
  // CHECK-NEXT: "tf.Full"() {_xla_compile_device_type = "TPU", device
  "tf.Full"() {_XlaMustCompile = true, device = "/job:w/replica:0/task:1/device:TPU:2"} : () -> ()
  // CHECK-NEXT: "tf.Legacy"() {_xla_compile_device_type = "GPU", device
  "tf.Legacy"() {_XlaMustCompile = true, device = "/gpu:1"} : () -> ()
  // CHECK-NEXT: "tf.Untyped"() {_xla_compile_device_type = "", device
  "tf.Untyped"() {_XlaMustCompile = true, device = "/job:w"} : () -> ()
  // CHECK-NEXT: "tf.Unplaced"() {_xla_compile_device_type = ""}
  "tf.Unplaced"() {_XlaMustCompile = true} : () -> ()
  // CHECK-NEXT: "tf.Typed"() {_xla_compile_device_type = "GPU", device
  "tf.Typed"() {_XlaMustCompile = true, _xla_compile_device_type = "GPU", device = "/cpu:0"} : () -> ()
  // CHECK-NEXT: "tf.Optional"() : ()
  "tf.Optional"() {_XlaMustCompile = false} : () -> ()
  return
}

// -----

func.func @no_compiler() {
  // expected-error @below {{must name a CPU, a GPU, a TPU or no type, but is "/device:TPU_SYSTEM:0"}}
  "tf.A"() {_XlaMustCompile = true, device = "/device:TPU_SYSTEM:0"} : () -> ()
  return
}

// -----

func.func @no_device_name() {
  // expected-error @below {{but is "the fast one"}}
  "tf.A"() {_XlaMustCompile = true, device = "the fast one"} : () -> ()
  return
}
