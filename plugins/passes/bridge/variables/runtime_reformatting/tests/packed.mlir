// RUN: holm-opt --tf-tpu-variable-runtime-reformatting %s | FileCheck %s

!b = tensor<i1>
!s = tensor<!tf_type.string>
!v = tensor<!tf_type.resource<tensor<f32>>>
!key = tensor<3x!tf_type.string>
// CHECK: %[[S0:.*]] = "tf.VarHandleOp"
// CHECK-NEXT: %[[S1:.*]] = "tf.VarHandleOp"
// CHECK: metadata = "\0A\08\08\010\02b\02\00\00\18\02"
// CHECK: tf_device.replicate([%[[S0]], %[[S1]]] as %[[STATE:[a-z0-9]*]]: {{.*}}, %arg0 as %[[V:[a-z0-9]*]]: {{.*}}_mirrored_variable_indices = [1]
// CHECK: "tf.TPUReshardVariables"(%[[V]], %{{.*}}#1, %[[STATE]])
// CHECK: "tf.TPUExecuteAndUpdateVariables"(%[[V]],
// CHECK: %[[DEFAULT:.*]] = "tf.Const"() <{value = dense<"">
// CHECK: "tf.TPUReshardVariables"(%{{.*}}, %[[DEFAULT]],
func.func @f(%v: !v, %more: !b) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%more) : (!b) -> ()
  }, {
    %c:2 = "tf_device.launch"() ({
      %r:2 = "tf._TPUCompileMlir"() {metadata = "\0A\06\08\01b\02\00\00\18\02", mlir_module = ""} : () -> (!s, !key)
      tf_device.return %r#0, %r#1 : !s, !key
    }) {device = "/cpu:0"} : () -> (!s, !key)
    tf_device.replicate(%v as %own: !v) {n = 2 : i32, _mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]}} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%own, %c#1) {device_var_reads_indices = [0], device_var_updates_indices = [0]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "TPU_REPLICATED_CORE_0"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}
