// RUN: holm-opt --tf-device-cluster-formation %s | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: @users_move_behind
// CHECK-NEXT: tf.Sin
// CHECK-NEXT: %[[L:.*]]:2 = "tf_device.launch"() <{device = "a"}>
// CHECK-NEXT:   %[[A:.*]] = "tf.Neg"(%arg0) :
// CHECK-NEXT:   %[[B:.*]] = "tf.Abs"(%[[A]]) :
// CHECK-NEXT:   return %[[A]], %[[B]]
// CHECK-NEXT: })
// CHECK-NEXT: %[[X:.*]] = "tf.Exp"(%[[L]]#0)
// CHECK-NEXT: "tf.Log"(%[[X]])
// CHECK-NEXT: return %[[L]]#1
func.func @users_move_behind(%x: !f) -> !f {
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  %1 = "tf.Exp"(%0) : (!f) -> !f
  %2 = "tf.Sin"(%x) {device = ""} : (!f) -> !f
  %3 = "tf.Log"(%1) : (!f) -> !f
  %4 = "tf.Abs"(%0) {device = "a"} : (!f) -> !f
  return %4 : !f
}

// CHECK-LABEL: @captured_value
// CHECK: tf_device.launch
// CHECK: tf_device.return
// CHECK: tf.Exp
// CHECK-NEXT: tf_device.launch
// CHECK-NEXT: tf.CaseRegion
func.func @captured_value(%i: tensor<i32>, %x: !f) -> !f {
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  %1 = "tf.Exp"(%0) : (!f) -> !f
  %2 = "tf.CaseRegion"(%i) ({
    "tf.Yield"(%1) : (!f) -> ()
  }) {device = "a", is_stateless = true} : (tensor<i32>) -> !f
  return %2 : !f
}

// A launch waits for one that ends later.
// CHECK-LABEL: @nested_spans
// CHECK-NEXT: device = "a"
// CHECK-NEXT: tf.Neg
// CHECK-NEXT: tf.Sin
// CHECK: device = "b"
// CHECK-NEXT: tf.Exp
// CHECK-NEXT: tf.Abs
func.func @nested_spans(%x: !f) {
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  %1 = "tf.Exp"(%0) {device = "b"} : (!f) -> !f
  %2 = "tf.Abs"(%x) {device = "b"} : (!f) -> !f
  %3 = "tf.Sin"(%x) {device = "a"} : (!f) -> !f
  return
}

// The last op would close a ring of launches, though no op depends on itself.
// CHECK-LABEL: @ring
// CHECK-NEXT: device = "a"
// CHECK-NEXT: tf.Neg
// CHECK-NEXT: tf_device.return
// CHECK: device = "b"
// CHECK: device = "c"
// CHECK: device = "a"
// CHECK-NEXT: tf.Tanh
func.func @ring(%x: !f) {
  %c = "tf.Sin"(%x) {device = "c"} : (!f) -> !f
  %host = "tf.Log"(%c) : (!f) -> !f
  %b = "tf.Abs"(%x) {device = "b"} : (!f) -> !f
  %a = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  %0 = "tf.Exp"(%b) {device = "c"} : (!f) -> !f
  %1 = "tf.Cos"(%a) {device = "b"} : (!f) -> !f
  %2 = "tf.Tanh"(%host) {device = "a"} : (!f) -> !f
  return
}

// CHECK-LABEL: @islands_and_launches
// CHECK: tf_executor.island
// CHECK-NEXT: "tf_device.launch"() <{device = "a"}>
// CHECK-NEXT:   "tf.Neg"(%arg0) {device = "b"}
// CHECK:      "tf_device.launch"() <{device = "a"}>
// CHECK-NEXT:   tf.Abs
// CHECK:      tf_executor.yield {device = "a"}
func.func @islands_and_launches(%x: !f) {
  tf_executor.graph {
    %c = tf_executor.island {
      %0 = "tf_device.launch"() ({
        %1 = "tf.Neg"(%x) {device = "b"} : (!f) -> !f
        tf_device.return %1 : !f
      }) {device = "a"} : () -> !f
      %2 = "tf.Abs"(%0) {device = "a"} : (!f) -> !f
      "tf_executor.yield"() {device = "a"} : () -> ()
    }
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: @blocks
// CHECK-NEXT: tf_device.launch
// CHECK: ^bb1:
// CHECK-NEXT: tf_device.launch
func.func @blocks(%x: !f) -> !f {
  %0 = "tf.Neg"(%x) {device = "a"} : (!f) -> !f
  cf.br ^next
^next:
  %1 = "tf.Abs"(%0) {device = "a"} : (!f) -> !f
  return %1 : !f
}

func.func private @declared()
