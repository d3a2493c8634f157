// RUN: holm-opt --tf-launch-to-device-attribute %s | FileCheck %s

!f = tensor<f32>

func.func private @declared()

// CHECK-LABEL: func @annotates
// CHECK-NEXT: arith.constant dense<true>
// CHECK-NEXT: %[[IF:.*]] = "tf.IfRegion"
// CHECK-NEXT: "tf.Inner"() {_parallel_execution_ids = "r0:1", device = "host"}
// CHECK-NEXT: "tf.Yield"({{.*}}) {_parallel_execution_ids = "r0:1", device = "host"}
// CHECK: }) {_parallel_execution_ids = "r0:1", device = "host"}
// CHECK-NEXT: "tf.After"(%[[IF]]) :
func.func @annotates(%x: !f) {
  %y = "tf_device.launch"() ({
    %flag = arith.constant dense<true> : tensor<i1>
    %chosen = "tf.IfRegion"(%flag) ({
      %inner = "tf.Inner"() {device = "", _parallel_execution_ids = "p7:7"} : () -> !f
      "tf.Yield"(%inner) : (!f) -> ()
    }, {
      "tf.Yield"(%x) : (!f) -> ()
    }) {device = "host", is_stateless = false} : (tensor<i1>) -> !f
    tf_device.return %chosen : !f
  }) {device = "host", _parallel_execution_ids = "r0:1"} : () -> !f
  "tf.After"(%y) : (!f) -> ()
  return
}

// CHECK-LABEL: func @inner_launch_wins
// CHECK-NEXT: %[[FAST:.*]] = "tf.Fast"() {device = "/gpu:0"}
// CHECK-NEXT: "tf.Anywhere"() {device = "/cpu:0"}
// CHECK-NEXT: "tf.Slow"() {device = "/cpu:0"}
// CHECK-NEXT: return %[[FAST]]
func.func @inner_launch_wins() -> !f {
  %outer = "tf_device.launch"() ({
    %inner = "tf_device.launch"() ({
      %fast = "tf.Fast"() : () -> !f
      tf_device.return %fast : !f
    }) {device = "/gpu:0"} : () -> !f
    "tf_device.launch"() ({
      "tf.Anywhere"() : () -> ()
      tf_device.return
    }) {device = ""} : () -> ()
    "tf.Slow"() : () -> ()
    tf_device.return %inner : !f
  }) {device = "/cpu:0"} : () -> !f
  return %outer : !f
}

// CHECK-LABEL: func @partial_names
// CHECK-NEXT: "tf.Vague"() {device = "/job:w/device:CPU:0"}
// CHECK-NEXT: "tf.Other"() {device = "/job:w/task:2/device:CPU:0"}
func.func @partial_names() {
  "tf_device.launch"() ({
    "tf.Vague"() {device = "/cpu:0"} : () -> ()
    "tf.Other"() {device = "/task:2"} : () -> ()
    tf_device.return
  }) {device = "/job:w/device:CPU:0"} : () -> ()
  return
}

// CHECK-LABEL: func @casts_only_for_exact_users
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%arg0) {{.*}}{device = "host"} : (tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT: "tf.Use"(%arg0)
// CHECK-NEXT: return %[[CAST]]
func.func @casts_only_for_exact_users(%x: !f) -> tensor<*xf32> {
  %y:2 = "tf_device.launch"() ({
    tf_device.return %x, %x : !f, !f
  }) {device = "host"} : () -> (tensor<*xf32>, tensor<*xf32>)
  "tf.Use"(%y#0) : (tensor<*xf32>) -> ()
  return %y#1 : tensor<*xf32>
}
