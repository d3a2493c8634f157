// RUN: holm-opt --tf-executor-tpu-v1-island-coarsening %s | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: func @controls
// CHECK:      %[[FIRST:.*]] = tf_executor.island wraps "tf.First"
// CHECK-NEXT: %[[SECOND:.*]] = tf_executor.island wraps "tf.Second"
// CHECK-NEXT: %[[ALL:.*]] = tf_executor.island(%[[FIRST]], %[[SECOND]]) {
// CHECK:      tf_executor.island(%[[ALL]]) wraps "tf.After"
// CHECK-NEXT: wraps "tf.Free"
// CHECK-NEXT: fetch %[[ALL]]
func.func @controls() {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.First"() : () -> ()
    %a = tf_executor.island(%first) wraps "tf.A"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    %after = tf_executor.island(%a) wraps "tf.After"() : () -> ()
    %second = tf_executor.island wraps "tf.Second"() : () -> ()
    %free = tf_executor.island wraps "tf.Free"() : () -> ()
    %b = tf_executor.island(%a, %first, %second) wraps "tf.B"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    tf_executor.fetch %b : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func @second_cluster_goes_first
// CHECK:      %[[Y:.*]], %{{.*}} = tf_executor.island {
// CHECK-NEXT:   "tf.B1"
// CHECK-NEXT:   "tf.B2"
// CHECK:      tf_executor.island {
// CHECK-NEXT:   "tf.A1"
// CHECK-NEXT:   "tf.A2"(%{{.*}}, %[[Y]])
func.func @second_cluster_goes_first() {
  tf_executor.graph {
    %a, %0 = tf_executor.island wraps "tf.A1"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> !f
    %b, %1 = tf_executor.island wraps "tf.B1"() {_xla_compile_device_type = "TPU", _replication_info = "b"} : () -> !f
    %c, %2 = tf_executor.island wraps "tf.B2"(%b) {_xla_compile_device_type = "TPU", _replication_info = "b"} : (!f) -> !f
    %3 = tf_executor.island wraps "tf.A2"(%a, %c) {_xla_compile_device_type = "TPU", _replication_info = "a"} : (!f, !f) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @use_in_a_region
// CHECK:      %control = tf_executor.island {
// CHECK-NEXT:   %[[X:.*]] = "tf.A"
// CHECK:          "tf.Inner"(%[[X]])
func.func @use_in_a_region() {
  tf_executor.graph {
    %x, %0 = tf_executor.island wraps "tf.A"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> !f
    %1 = tf_executor.island wraps "tf.Scope"() ({ "tf.Inner"(%x) : (!f) -> () }) {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @glue_used_before_the_root
// CHECK:      %[[X:.*]], %{{.*}} = tf_executor.island {
// CHECK:      wraps "tf.Report"(%[[X]])
func.func @glue_used_before_the_root(%in: !f) {
  tf_executor.graph {
    %x, %0 = tf_executor.island wraps "tf.TPUReplicatedInput"(%in) : (!f) -> !f
    %1 = tf_executor.island wraps "tf.Report"(%x) : (!f) -> ()
    %2 = tf_executor.island wraps "tf.A"(%x) {_xla_compile_device_type = "TPU", _replication_info = "a"} : (!f) -> ()
    tf_executor.fetch
  }
  return
}

// Taking in the Identity would make the cluster wait for its own consumer.
// CHECK-LABEL: func @identity_waits_for_the_host
// CHECK:      %[[Y:.*]], %{{.*}} = tf_executor.island {
// CHECK:      %[[LOGGED:.*]] = tf_executor.island wraps "tf.Report"(%[[Y]])
// CHECK-NEXT: tf_executor.island(%[[LOGGED]]) wraps "tf.Identity"(%[[Y]])
func.func @identity_waits_for_the_host() -> !f {
  %r = tf_executor.graph {
    %x, %0 = tf_executor.island wraps "tf.A"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> !f
    %y, %1 = tf_executor.island wraps "tf.TPUReplicatedOutput"(%x) : (!f) -> !f
    %logged = tf_executor.island wraps "tf.Report"(%y) : (!f) -> ()
    %z, %2 = tf_executor.island(%logged) wraps "tf.Identity"(%y) : (!f) -> !f
    tf_executor.fetch %z : !f
  }
  return %r : !f
}
