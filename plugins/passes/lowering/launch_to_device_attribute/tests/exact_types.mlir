// Users whose verifier would refuse the type that a launch returns get a cast.
// RUN: holm-opt --tf-launch-to-device-attribute %s | FileCheck %s

// CHECK-LABEL: func @predicate
// CHECK-NEXT: %[[P:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<i1>
// CHECK-NEXT: "tf.IfRegion"(%[[P]])
func.func @predicate(%x: tensor<*xi1>) {
  %p = "tf_device.launch"() ({
    tf_device.return %x : tensor<*xi1>
  }) {device = "host"} : () -> tensor<i1>
  "tf.IfRegion"(%p) ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  return
}

// CHECK-LABEL: func @condition
// CHECK: %[[P:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<i1>
// CHECK-NEXT: "tf.Yield"(%[[P]])
func.func @condition(%x: tensor<*xi1>) {
  "tf.WhileRegion"() ({
    %p = "tf_device.launch"() ({
      tf_device.return %x : tensor<*xi1>
    }) {device = "host"} : () -> tensor<i1>
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @branch_index
// CHECK-NEXT: %[[I:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<*xi32>
// CHECK-NEXT: "tf.CaseRegion"(%[[I]])
// CHECK: "tf.CaseRegion"(%arg1)
func.func @branch_index(%vector: tensor<1xi32>, %scalar: tensor<i32>) {
  %i:2 = "tf_device.launch"() ({
    tf_device.return %vector, %scalar : tensor<1xi32>, tensor<i32>
  }) {device = "host"} : () -> (tensor<*xi32>, tensor<*xi32>)
  "tf.CaseRegion"(%i#0) ({
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<*xi32>) -> ()
  "tf.CaseRegion"(%i#1) ({
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<*xi32>) -> ()
  return
}

// CHECK-LABEL: func @replicated_handle
// CHECK-NEXT: %[[H:.*]] = "tf.Cast"(%arg0)
// CHECK-NEXT: tf_device.replicate(%[[H]] as
func.func @replicated_handle(%x: tensor<!tf_type.resource<tensor<f32>>>) {
  %h = "tf_device.launch"() ({
    tf_device.return %x : tensor<!tf_type.resource<tensor<f32>>>
  }) {device = "host"} : () -> tensor<!tf_type.resource>
  tf_device.replicate(%h as %a: tensor<!tf_type.resource>) {n = 2 : i32} {
    tf_device.return
  }
  return
}
