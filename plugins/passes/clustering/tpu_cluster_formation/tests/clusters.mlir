// RUN: holm-opt --tf-tpu-cluster-formation %s | FileCheck %s --implicit-check-not=TPUReplicate

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @gathers
// CHECK-NEXT: %[[K:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> :
// CHECK-NEXT: %[[FEED:.*]] = "tf.Sin"(%[[K]])
// CHECK-NEXT: %[[C:.*]]:2 = "tf_device.cluster"
// CHECK-NEXT:   "tf.ReadVariableOp"(%arg0) :
// CHECK-NEXT:   "tf.Abs"(%[[FEED]]) {device = "/device:TPU_REPLICATED_CORE:1"} :
// CHECK-NEXT:   tf_device.return
// CHECK-NEXT: }) {_replication_info = "a", topology = "t"} :
// CHECK-NEXT: tf.AssignVariableOp
// CHECK-NEXT: "tf.Exp"(%[[C]]#0)
// CHECK-NEXT: return %[[C]]#1
func.func @gathers(%v: !v, %x: !f) -> !f {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1, name = "n", topology = "t"} : () -> ()
  %0 = "tf.ReadVariableOp"(%v) {_replication_info = "a", _xla_compile_device_type = "TPU", device = "/device:TPU:0"} : (!v) -> !f
  "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
  %1 = "tf.Exp"(%0) : (!f) -> !f
  %k = "tf.Const"() {_replication_info = "a", _xla_compile_device_type = "TPU", value = dense<1.0> : !f} : () -> !f
  %2 = "tf.Sin"(%k) : (!f) -> !f
  %in = "tf.TPUReplicatedInput"(%2) : (!f) -> !f
  %3 = "tf.Abs"(%in) {_replication_info = "a", _xla_compile_device_type = "TPU", device = "/device:TPU_REPLICATED_CORE:1"} : (!f) -> !f
  %out = "tf.TPUReplicatedOutput"(%3) : (!f) -> !f
  return %out : !f
}

// CHECK-LABEL: @effects_order_clusters
// CHECK: tf.AssignVariableOp
// CHECK: _replication_info = "a"
// CHECK: tf.ReadVariableOp
// CHECK: _replication_info = "b"
func.func @effects_order_clusters(%v: !v, %x: !f) {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
  "tf.TPUReplicateMetadata"() {_replication_info = "b", num_replicas = 1} : () -> ()
  "tf.AssignVariableOp"(%v, %x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (!v, !f) -> ()
  %0 = "tf.ReadVariableOp"(%v) {_replication_info = "b", _xla_compile_device_type = "TPU"} : (!v) -> !f
  %1 = "tf.Neg"(%x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (!f) -> !f
  return
}

// CHECK-LABEL: @in_a_region
// CHECK-NEXT: tf.CaseRegion
// CHECK-NEXT: tf_device.cluster
// CHECK-NEXT: "tf_device.launch"() <{device = "host"}>
func.func @in_a_region(%i: tensor<i32>) {
  "tf.CaseRegion"(%i) ({
    "tf.TPUReplicateMetadata"() {_replication_info = "a", num_replicas = 1} : () -> ()
    "tf_device.launch"() ({
      tf_device.return
    }) {_replication_info = "a", _xla_compile_device_type = "TPU", device = "host"} : () -> ()
    "tf.Yield"() {_replication_info = "a", _xla_compile_device_type = "TPU"} : () -> ()
  }) {is_stateless = false} : (tensor<i32>) -> ()
  return
}

// CHECK-LABEL: @keeps_the_returned_type
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%arg0)
// CHECK-NEXT: return %[[CAST]]
func.func @keeps_the_returned_type(%x: !f) -> tensor<*xf32> {
  %0 = "tf.TPUReplicatedOutput"(%x) : (!f) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func private @declared()
