// RUN: holm-opt --tf-mark-ops-for-outside-compilation %s | FileCheck %s
// RUN: holm-opt --tf-mark-ops-for-outside-compilation --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!m = tensor<4x6xf32>
// CHECK: "tf.Tanh"(%arg0) :
// CHECK-NEXT: "tf.AsString"{{.*}}"auto0"
// CHECK-NEXT: "tf.TensorListFromTensor"{{.*}}"auto2"
// CHECK-NEXT: "tf.Mystery"{{.*}}"auto1"
// WHY: 'tf.AsString' runs on the host: it gives strings
// WHY: 'tf.Mystery' runs on the host: XLA has no kernel for it
// WHY: 'tf.TensorListFromTensor' runs on the host: it shares a variant with 'tf.Mystery'
func.func @f(%x: !m, %shape: tensor<1xi32>) {
  "tf_device.cluster"() ({
    %y = "tf.Tanh"(%x) : (!m) -> !m
    %text = "tf.AsString"(%y) : (!m) -> tensor<4x6x!tf_type.string>
    %rows = "tf.TensorListFromTensor"(%y, %shape) : (!m, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<6xf32>>>
    "tf.Mystery"(%rows) : (tensor<!tf_type.variant<tensor<6xf32>>>) -> ()
    tf_device.return
  }) {allow_soft_placement = true} : () -> ()
  return
}
