// RUN: holm-opt --tf-executor-tpu-v1-island-inlining %s | FileCheck %s

// @copy is dropped. @leaf differs, and so therefore does @stem, which calls it.

// CHECK-LABEL: func @main
// CHECK-NEXT: "tf.Run"() {all = [@copy, @stem_0, {deep = #tf_type.func<@leaf_1, {}>}]}
// CHECK-NEXT: "tf.Host"() {inner = @leaf_1, outer = @leaf}
func.func @main() {
  "tf.PartitionedCall"() {config = "", config_proto = "", executor_type = "", f = @_tpu_v1_compat_outlined::@step} : () -> ()
  "tf.Host"() {inner = @_tpu_v1_compat_outlined::@leaf, outer = @leaf} : () -> ()
  return
}
// CHECK: func private @copy(
func.func private @copy(%x: tensor<f32>) {
  "tf.Run"(%x) {again = @copy} : (tensor<f32>) -> ()
  return
}
// CHECK: func private @stem(
// CHECK-NEXT: f = @leaf}
func.func private @stem() {
  "tf.Run"() {f = @leaf} : () -> ()
  return
}
// CHECK: func private @leaf(
// CHECK-NEXT: "tf.Minus"(%arg0, %arg1)
func.func private @leaf(%a: tensor<f32>, %b: tensor<f32>) {
  "tf.Minus"(%a, %b) : (tensor<f32>, tensor<f32>) -> ()
  return
}
module @_tpu_v1_compat_outlined {
  func.func nested @step() {
    "tf.Run"() {all = [@copy, @stem, {deep = #tf_type.func<@leaf, {}>}]} : () -> ()
    return
  }
  // CHECK-NOT: @copy
  func.func private @copy(%x: tensor<f32>) {
    "tf.Run"(%x) {again = @copy} : (tensor<f32>) -> ()
    return
  }
  // CHECK: func private @stem_0(
  // CHECK-NEXT: f = @leaf_1}
  func.func private @stem() {
    "tf.Run"() {f = @leaf} : () -> ()
    return
  }
  // CHECK: func private @leaf_1(
  // CHECK-NEXT: "tf.Minus"(%arg1, %arg0)
  func.func private @leaf(%a: tensor<f32>, %b: tensor<f32>) {
    "tf.Minus"(%b, %a) : (tensor<f32>, tensor<f32>) -> ()
    return
  }
  // CHECK: func private @leaf_0()
  func.func private @leaf_0()
}
