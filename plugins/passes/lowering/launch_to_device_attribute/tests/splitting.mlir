// RUN: holm-opt --tf-launch-to-device-attribute=legacy-graph-export=false %s | FileCheck %s

// CHECK-LABEL: func @keeps_controls
// CHECK: %[[START:.*]] = tf_executor.island {
// CHECK-NEXT: "tf.NoOp"
// CHECK: %[[X:.*]], %[[MAKE:.*]] = tf_executor.island(%[[START]]) wraps "tf.Make"() {device = "host"}
// CHECK-NEXT: %[[USE:.*]] = tf_executor.island wraps "tf.Use"(%[[X]]) {device = "host"}
// CHECK-NEXT: %[[BOTH:.*]] = tf_executor.island(%[[MAKE]], %[[USE]]) wraps "tf.NoOp"
// CHECK-NEXT: %[[LAST:.*]] = tf_executor.island(%[[BOTH]]) wraps "tf.Last"
// CHECK-NEXT: tf_executor.fetch %[[LAST]] :
func.func @keeps_controls() {
  tf_executor.graph {
    %start = tf_executor.island {
      tf_executor.yield
    }
    %work = tf_executor.island(%start) wraps "tf_device.launch"() ({
      %x = "tf.Make"() : () -> tensor<f32>
      "tf.Use"(%x) : (tensor<f32>) -> ()
      tf_device.return
    }) {device = "host"} : () -> ()
    %last = tf_executor.island(%work) wraps "tf.Last"() : () -> ()
    tf_executor.fetch %work, %last : !tf_executor.control, !tf_executor.control
  }
  return
}
