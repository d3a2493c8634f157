// RUN: holm-opt --tf-device-constant-sinking %s | FileCheck %s

!f = tensor<f32>
// CHECK-LABEL: func @f
// CHECK-NEXT: dense<2.0
// CHECK-NEXT: %[[FED:.*]] = "tf.Const"{{.*}}graphdef.fed
// CHECK-NEXT: tf_device.cluster
// CHECK-NEXT: %[[TWO:.*]] = "tf.Const"() <{value = dense<2.0
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"() <{value = dense<1.0
// CHECK-NEXT: "tf.Use"(%[[ONE]], %[[TWO]], %[[ONE]], %[[FED]])
func.func @f() -> !f {
  %one = "tf.Const"() {value = dense<1.0> : !f} : () -> !f
  %two = "tf.Const"() {value = dense<2.0> : !f} : () -> !f
  %fed = "tf.Const"() {value = dense<3.0> : !f, graphdef.fed} : () -> !f
  "tf_device.cluster"() ({
    "tf.Use"(%one, %two, %one, %fed) : (!f, !f, !f, !f) -> ()
    tf_device.return
  }) : () -> ()
  return %two : !f
}
