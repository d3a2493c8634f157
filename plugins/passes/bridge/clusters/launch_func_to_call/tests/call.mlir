// RUN: holm-opt --tf-device-convert-launch-func-to-tf-call %s | FileCheck %s

!f = tensor<f32>
// CHECK: %[[R:.*]] = "tf.PartitionedCall"(%arg0) <{{.*}}f = @g}> {device = "/gpu:1"}
// CHECK-NEXT: return %[[R]]
func.func @f(%x: !f) -> !f {
  %r = "tf_device.launch_func"(%x) {device = "/gpu:1", func = @g} : (!f) -> !f
  return %r : !f
}
func.func private @g(%x: !f) -> !f {
  return %x : !f
}
