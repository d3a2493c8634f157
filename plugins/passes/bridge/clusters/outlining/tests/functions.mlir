// RUN: holm-opt --tf-device-cluster-outlining --tf-device-launch-outlining %s | FileCheck %s

!f = tensor<f32>
// CHECK: %[[A:.*]] = "tf_device.cluster_func"(%arg1, %arg0) <{func = @step}> {kept} :
// CHECK-NEXT: "tf_device.launch_func"(%[[A]]) <{device = "/cpu:0", func = @_func}>
// CHECK: func private @step(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT: "tf.Sub"(%arg0, %arg1)
// CHECK: func private @_func(%arg0: tensor<f32>) {
func.func @f(%x: !f, %y: !f) {
  %a = "tf_device.cluster"() ({
    %d = "tf.Sub"(%y, %x) : (!f, !f) -> !f
    tf_device.return %d : !f
  }) {_cluster_outlined_function_name = "step", kept} : () -> !f
  "tf_device.launch"() ({
    "tf.Show"(%a) : (!f) -> ()
    tf_device.return
  }) {device = "/cpu:0"} : () -> ()
  return
}
