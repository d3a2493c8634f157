// RUN: holm-opt --tf-executor-tpu-v1-island-inlining --split-input-file %s | FileCheck %s --implicit-check-not=_tpu_v1_compat_outlined::

// CHECK-LABEL: func @twice
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) {{.*}} -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Exp"(%0)
// CHECK-NEXT: %2 = "tf.Exp"(%1)
// CHECK-NEXT: %3 = "tf.Cast"(%2) {{.*}} -> tensor<f32>
// CHECK-NEXT: return %3
// CHECK-NOT: @step
func.func @twice(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.PartitionedCall"(%x) {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : (tensor<f32>) -> tensor<*xf32>
  %b = "tf.PartitionedCall"(%a) {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : (tensor<*xf32>) -> tensor<f32>
  return %b : tensor<f32>
}
module @_tpu_v1_compat_outlined {
  func.func nested @step(%x: tensor<*xf32>) -> tensor<*xf32> {
    %y = "tf.Exp"(%x) : (tensor<*xf32>) -> tensor<*xf32>
    return %y : tensor<*xf32>
  }
}

// -----

// CHECK-LABEL: func @devices
// CHECK-NEXT: "tf.Unplaced"() {device = "/task:1/job:w/cpu:2"}
// CHECK-NEXT: "tf.Typed"() {device = "/job:w/task:1/device:TPU:2"}
// CHECK-NEXT: "tf.Starred"() {device = "/job:w/replica:4/task:1/device:CPU:7"}
// CHECK-NEXT: "tf.Legacy"() {device = "/job:other_2/task:1/device:GPU:0"}
// CHECK-NEXT: "tf.Unreadable"() {device = "/tpu:0"}
// CHECK-NEXT: "tf.Huge"() {device = "/task:99999999999999999999"}
// CHECK-NEXT: arith.constant 1 : i32
func.func @devices() {
  "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step, device = "/task:1/job:w/cpu:2"} : () -> ()
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @step() {
    "tf.Unplaced"() : () -> ()
    "tf.Typed"() {device = "/device:TPU"} : () -> ()
    "tf.Starred"() {device = "/job:*/replica:4/device:*:7"} : () -> ()
    "tf.Legacy"() {device = "/job:other_2/gpu:0"} : () -> ()
    "tf.Unreadable"() {device = "/tpu:0"} : () -> ()
    "tf.Huge"() {device = "/task:99999999999999999999"} : () -> ()
    %one = arith.constant 1 : i32
    return
  }
}

// -----

// CHECK-LABEL: func @calls_that_stay
// CHECK-NEXT: "tf.Work"
// CHECK-NEXT: f = @_tpu_v1_compat_outlined_func0}
// CHECK-NEXT: f = @branching}
// CHECK: func nested @_tpu_v1_compat_outlined_func0
// CHECK: func nested @branching
func.func @calls_that_stay() {
  "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@_tpu_v1_compat_outlined_func0} : () -> ()
  "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@branching} : () -> ()
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @_tpu_v1_compat_outlined_func0() {
    "tf.Work"() : () -> ()
    "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined_func0} : () -> ()
    return
  }
  func.func nested @branching() {
    cf.br ^end
  ^end:
    return
  }
}
