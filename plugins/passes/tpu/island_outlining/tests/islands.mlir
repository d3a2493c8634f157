// Which islands are outlined, and what becomes of them.

// RUN: holm-opt --tf-executor-tpu-v1-island-outlining --split-input-file %s | FileCheck %s

!f = tensor<f32>
!i = tensor<i32>

// CHECK-LABEL: func @captures(
// CHECK: %[[HOST:.*]], %[[READY:.*]] = tf_executor.island wraps "tf.Host"
// CHECK-NEXT: tf_executor.island(%[[READY]]) wraps "tf.PartitionedCall"(%[[HOST]], %arg1, %arg0)
// CHECK-SAME: f = @_tpu_v1_compat_outlined::@_tpu_v1_compat_outlined_func0}
// CHECK: module @_tpu_v1_compat_outlined attributes {tf.versions = {producer = 7 : i32}} {
// CHECK-NEXT: func nested @_tpu_v1_compat_outlined_func0(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<i32>) -> (tensor<i32>, tensor<f32>)
// CHECK-NEXT: "tf.TPUReplicateMetadata"
// CHECK-NEXT: %[[Y:.*]] = "tf.Work"(%arg0, %arg1, %arg0)
// CHECK-NEXT: return %arg2, %[[Y]]
module attributes {tf.versions = {producer = 7 : i32}} {
  func.func @captures(%n: !i, %x: !f) -> !f {
    %r = tf_executor.graph {
      %host, %ready = tf_executor.island wraps "tf.Host"() : () -> !f
      %out:2, %done = tf_executor.island(%ready) {
        "tf.TPUReplicateMetadata"() {num_replicas = 2} : () -> ()
        %y = "tf.Work"(%host, %x, %host) : (!f, !f, !f) -> !f
        tf_executor.yield %n, %y : !i, !f
      }
      tf_executor.fetch %out#1 : !f
    }
    return %r : !f
  }
}

// -----

// CHECK-LABEL: func @exempt() {
// CHECK: wraps "tf.Run"
// CHECK-LABEL: func @part_of_a_replicated_cluster
// CHECK: wraps "tf.Run"
// CHECK: module @_tpu_v1_compat_outlined {
// CHECK-NEXT: }
func.func @exempt() attributes {_skip_island_outlining = true} {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU"} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func @part_of_a_replicated_cluster() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", _replication_info = "step"} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// -----

// CHECK-LABEL: func @island_in_an_island
// CHECK: f = @_tpu_v1_compat_outlined::@_tpu_v1_compat_outlined_func1}
// CHECK: func nested @_tpu_v1_compat_outlined_func1
// CHECK: f = @_tpu_v1_compat_outlined_func0}
func.func @island_in_an_island() {
  tf_executor.graph {
    %outer = tf_executor.island {
      "tf.Around"() {_xla_compile_device_type = "TPU"} : () -> ()
      tf_executor.graph {
        %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU"} : () -> ()
        tf_executor.fetch %done : !tf_executor.control
      }
      tf_executor.yield
    }
    tf_executor.fetch %outer : !tf_executor.control
  }
  return
}

// -----

// An inner module gets a nested module of its own, if it needs one.
// CHECK-LABEL: module @with_island {
// CHECK: f = @_tpu_v1_compat_outlined::@_tpu_v1_compat_outlined_func0}
// CHECK: {{^    }}module @_tpu_v1_compat_outlined {
// CHECK-NEXT: func nested @_tpu_v1_compat_outlined_func0
// CHECK: module @outlined_before {
// CHECK-NEXT: module @_tpu_v1_compat_outlined {
// CHECK-NEXT: }
// CHECK-NEXT: }
module @with_island {
  func.func @main() {
    tf_executor.graph {
      %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU"} : () -> ()
      tf_executor.fetch %done : !tf_executor.control
    }
    return
  }
}
module @outlined_before {
  module @_tpu_v1_compat_outlined {}
}

// -----

// CHECK-LABEL: module @island_outside_any_function {
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: wraps "tf.PartitionedCall"
module @island_outside_any_function {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU"} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
}
