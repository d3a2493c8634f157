// RUN: holm-opt --tf-resource-device-inference --split-input-file --verify-diagnostics %s | FileCheck %s

!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: "tf.Identity"(%arg0) {device = "/cpu:0"}
// CHECK: func private @g(%arg0: {{.*}} {tf.device = "/cpu:0"})
func.func @f(%v: !v {tf.device = "/cpu:0"}) {
  %same = "tf.Identity"(%v) : (!v) -> !v
  call @g(%same) : (!v) -> ()
  return
}
func.func private @g(%v: !v) {
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @f(%a: !v {tf.device = "/cpu:0"}, %b: !v {tf.device = "/gpu:0"}) {
  call @g(%a) : (!v) -> ()
  // expected-error@+1 {{passes a resource on "/gpu:0"}}
  call @g(%b) : (!v) -> ()
  return
}
func.func private @g(%v: !v) {
  return
}
