// Users whose verifier would refuse what is behind a boundary op get a cast.
// RUN: holm-opt --tf-tpu-cluster-formation %s | FileCheck %s

// CHECK-LABEL: func @predicate
// CHECK-NEXT: %[[P:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<i1>
// CHECK-NEXT: "tf.IfRegion"(%[[P]])
func.func @predicate(%x: tensor<*xi1>) {
  %p = "tf.TPUReplicatedInput"(%x) : (tensor<*xi1>) -> tensor<i1>
  "tf.IfRegion"(%p) ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  return
}

// CHECK-LABEL: func @parallel_result
// CHECK: %[[Y:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<f32>
// CHECK-NEXT: tf_device.return %[[Y]]
func.func @parallel_result(%x: tensor<*xf32>) {
  %y = "tf.TPUReplicatedInput"(%x) : (tensor<*xf32>) -> tensor<f32>
  %z = "tf_device.parallel_execute"() ({
    tf_device.return %y : tensor<f32>
  }) : () -> tensor<f32>
  return
}
