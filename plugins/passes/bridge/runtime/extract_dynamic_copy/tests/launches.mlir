// RUN: holm-opt --tf-extract-tpu-copy-with-dynamic-shape-op %s | FileCheck %s

!i = tensor<i32>
!m = tensor<4x6xf32>
// CHECK: %[[X:.*]] = "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}>
// CHECK-NEXT: "tf.Load"
// CHECK: %[[Y:.*]] = "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}>
// CHECK-NEXT: "tf.TPUCopyWithDynamicShape"(%[[X]], %arg0)
// CHECK: return %[[Y]], %[[X]]
func.func @f(%size: !i) -> (!m, !m) {
  %r:2 = "tf_device.launch"() ({
    %x = "tf.Load"() : () -> !m
    %y = "tf.TPUCopyWithDynamicShape"(%x, %size) {operandSegmentSizes = array<i32: 1, 1>} : (!m, !i) -> !m
    tf_device.return %y, %x : !m, !m
  }) {device = "TPU_REPLICATED_HOST_0"} : () -> (!m, !m)
  return %r#0, %r#1 : !m, !m
}
