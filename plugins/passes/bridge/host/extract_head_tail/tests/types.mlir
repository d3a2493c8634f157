// RUN: holm-opt --tf-extract-head-tail-outside-compilation --split-input-file --verify-diagnostics %s | FileCheck %s

// A user keeps the type that the cluster gave it.
// CHECK-LABEL: func @vaguer
// CHECK: %[[CAST:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<*xf32>
// CHECK-NEXT: tf_device.return %[[CAST]]
func.func @vaguer(%x: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tf_device.cluster"() ({
    tf_device.return %x : tensor<4xf32>
  }) : () -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @other(%x: tensor<i32>) -> tensor<f32> {
  // expected-error@+1 {{passes on tensor<i32> where tensor<f32> is needed}}
  %0 = "tf_device.cluster"() ({
    tf_device.return %x : tensor<i32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}
