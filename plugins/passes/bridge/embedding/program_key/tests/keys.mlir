// RUN: holm-opt --tf-embedding-program-key %s | FileCheck %s

!i = tensor<i32>
!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>
// CHECK: "tf.Load"
// CHECK: %[[STATUS:.*]], %[[KEY:.*]] = "tf._TPUCompileMlir"
// CHECK-NEXT: %[[BATCH:.*]] = "tf_device.launch"
// CHECK-NEXT: "tf.Split1"(%[[KEY]],
// CHECK: "tf.Use"(%[[BATCH]])
// CHECK-NEXT: "tf.Pack1"(%[[KEY]])
func.func @f(%none: !key) {
  %batch = "tf_device.launch"() ({
    %ids = "tf.Load"() : () -> !i
    %split = "tf.Split1"(%none, %ids) {mini_batch_splits = ""} : (!key, !i) -> !i
    tf_device.return %split : !i
  }) {device = "/cpu:0"} : () -> !i
  "tf.Use"(%batch) : (!i) -> ()
  %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!s, !key)
  "tf.Pack1"(%none) {mini_batch_in_csr = ""} : (!key) -> ()
  return
}
