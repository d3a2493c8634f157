// RUN: holm-opt --tf-executor-tpu-v1-island-coarsening %s | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: func @glue
// CHECK:      %[[IN:.*]], %{{.*}} = tf_executor.island wraps "tf.Identity"(%{{.*}}) {name = "from the host"}
// CHECK-NEXT: %[[OUT:.*]], %{{.*}} = tf_executor.island {
// CHECK-NEXT:   %[[JOINED:.*]] = "tf.TPUPartitionedInputV2"(%[[IN]])
// CHECK-NEXT:   "tf.TPUReplicatedInput"(%[[JOINED]])
// CHECK-NEXT:   "tf.Step"
// CHECK-NEXT:   "tf.TPUCompilationResult"
// CHECK-NEXT:   "tf.TPUReplicatedOutput"
// CHECK-NEXT:   yield
// CHECK-NEXT: }
// CHECK-NEXT: wraps "tf.Identity"(%[[OUT]]) {name = "to the host"}
// CHECK-NEXT: wraps "tf.Identity"
// CHECK-NEXT: wraps "tf.Report"
func.func @glue() {
  tf_executor.graph {
    %a, %0 = tf_executor.island wraps "tf.Load"() : () -> !f
    %b, %1 = tf_executor.island wraps "tf.Identity"(%a) {name = "from the host"} : (!f) -> !f
    %c, %2 = tf_executor.island wraps "tf.TPUPartitionedInputV2"(%b) {partition_dims = []} : (!f) -> !f
    %d, %3 = tf_executor.island wraps "tf.Identity"(%c) : (!f) -> !f
    %e, %4 = tf_executor.island wraps "tf.TPUReplicatedInput"(%d) : (!f) -> !f
    %g, %5 = tf_executor.island wraps "tf.Step"(%e) {_xla_compile_device_type = "TPU", _replication_info = "a"} : (!f) -> !f
    %h, %6 = tf_executor.island wraps "tf.TPUCompilationResult"() {_tpu_compilation_status = "a"} : () -> tensor<!tf_type.string>
    %i, %7 = tf_executor.island wraps "tf.TPUReplicatedOutput"(%g) : (!f) -> !f
    %j, %8 = tf_executor.island wraps "tf.Identity"(%i) {name = "to the host"} : (!f) -> !f
    %k, %9 = tf_executor.island wraps "tf.Identity"(%j) : (!f) -> !f
    %10 = tf_executor.island wraps "tf.Report"(%k) : (!f) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @calls
// CHECK:      wraps "tf.Early"
// CHECK-NEXT: tf_executor.island {
// CHECK-NEXT:   "tf.Step"
// CHECK-NEXT:   "tf.Late"
// CHECK-NEXT:   yield
// CHECK:      wraps "tf.Again"
func.func @calls() {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.Early"() {body = @on_tpu} : () -> ()
    %1 = tf_executor.island wraps "tf.Step"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    %2 = tf_executor.island wraps "tf.Again"() {body = @calls} : () -> ()
    %3 = tf_executor.island wraps "tf.Late"() {body = @on_tpu, other = @missing} : () -> ()
    tf_executor.fetch
  }
  return
}
func.func private @on_tpu() {
  "tf.Other"() {_xla_compile_device_type = "TPU", _replication_info = "b"} : () -> ()
  "tf.Step"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
  return
}

// CHECK-LABEL: func @host_island
// CHECK:      tf_executor.island {
// CHECK-NEXT:   "tf.Identity"(%arg0) {device = "/gpu:0"}
// CHECK-NEXT:   "tf.Identity"({{.*}}) : (tensor<f32>) -> tensor<*xf32>
func.func @host_island(%x: !f) {
  tf_executor.graph {
    %y, %0 = tf_executor.island {
      %idle = "tf.Identity"(%x) : (!f) -> !f
      %copied = "tf.Identity"(%idle) {device = "/gpu:0"} : (!f) -> !f
      %widened = "tf.Identity"(%copied) : (!f) -> tensor<*xf32>
      tf_executor.yield %widened : tensor<*xf32>
    }
    tf_executor.fetch
  }
  return
}

func.func @serve(%core: tensor<?xi32>) {
  "tf.TPUPartitionedCall"(%core) {f = @served} : (tensor<?xi32>) -> ()
  return
}
// CHECK-LABEL: func private @served() attributes {_skip_island_outlining = true}
func.func private @served() {
  "tf.Run"() {branches = [@served, @deeper]} : () -> ()
  return
}
// CHECK-LABEL: func private @deeper() attributes {_skip_island_outlining = true}
// CHECK-COUNT-2: wraps "tf.Step"
func.func private @deeper() {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.Step"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    %1 = tf_executor.island wraps "tf.Step"() {_xla_compile_device_type = "TPU", _replication_info = "a"} : () -> ()
    tf_executor.fetch
  }
  return
}
