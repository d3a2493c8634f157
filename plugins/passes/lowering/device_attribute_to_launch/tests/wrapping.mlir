// RUN: holm-opt --tf-device-attribute-to-launch %s | FileCheck %s
// RUN: holm-opt --tf-device-attribute-to-launch --tf-launch-to-device-attribute %s | FileCheck %s --check-prefix=BACK

!f = tensor<f32>

// CHECK-LABEL: func @neighbours
func.func @neighbours() -> !f {
  // CHECK-NEXT: %[[PAIR:.*]]:2 = "tf_device.launch"() <{device = "/cpu:0"}>
  // CHECK-NEXT: %[[INNER:.*]]:2 = "tf.Pair"() {kept} :
  // CHECK-NEXT: tf_device.return %[[INNER]]#0, %[[INNER]]#1
  %pair:2 = "tf.Pair"() {device = "/cpu:0", kept} : () -> (!f, !f)
  // CHECK: %[[NEXT:.*]] = "tf_device.launch"() <{device = "/cpu:0"}>
  // CHECK-NEXT: "tf.Next"(%[[PAIR]]#1) :
  %next = "tf.Next"(%pair#1) {device = "/cpu:0"} : (!f) -> !f
  // CHECK: return %[[NEXT]]
  return %next : !f
}

// CHECK-LABEL: func @left_alone
// CHECK-NEXT: "tf.Blank"() {device = ""}
// CHECK-NEXT: "tf.Number"() {device = 3 : i64}
// CHECK-NEXT: arith.constant {device = "/cpu:0"}
func.func @left_alone() {
  "tf.Blank"() {device = ""} : () -> ()
  "tf.Number"() {device = 3} : () -> ()
  %one = arith.constant {device = "/cpu:0"} 1 : i32
  return
}

// CHECK-LABEL: func @regions
// CHECK-NEXT: "tf_device.launch"() <{device = "/cpu:0"}>
// CHECK-NEXT: "tf.IfRegion"
// CHECK-NEXT: "tf_device.launch"() <{device = "/gpu:1"}>
// CHECK-NEXT: "tf.Fast"() :
// CHECK-NEXT: tf_device.return
// CHECK-NEXT: })
// CHECK-NEXT: "tf.Yield"() :
// BACK-LABEL: func @regions
// BACK-NEXT: "tf.IfRegion"
// BACK-NEXT: "tf.Fast"() {device = "/gpu:1"}
// BACK-NEXT: "tf.Yield"() {device = "/cpu:0"}
func.func @regions(%flag: tensor<i1>) {
  "tf.IfRegion"(%flag) ({
    "tf.Fast"() {device = "/gpu:1"} : () -> ()
    "tf.Yield"() {device = "/cpu:0"} : () -> ()
  }, {
    "tf.Yield"() {device = "/cpu:0"} : () -> ()
  }) {device = "/cpu:0", is_stateless = false} : (tensor<i1>) -> ()
  return
}

// CHECK-LABEL: @unknown_end
// CHECK-NEXT: "tf.Finish"() : () -> ()
func.func @unknown_end() {
  "tf.Finish"() {device = "/cpu:0"} : () -> ()
}
