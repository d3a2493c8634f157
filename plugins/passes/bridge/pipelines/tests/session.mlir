// RUN: holm-opt --tpu-bridge=devices=2 %s | FileCheck %s
// RUN: holm-opt --tpu-bridge='devices=2 v1' %s | FileCheck %s
// RUN: holm-opt --tpu-bridge=devices=2 %s -o %t.pb && holm-opt %t.pb | FileCheck %s --check-prefix=MODEL

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// Each step has its own compilation, and waits neither for the other nor for "init".
// CHECK: tf_executor.island wraps "tf.AssignVariableOp"{{.*}}"init"
// CHECK: tf_executor.island wraps "tf._TPUCompileMlir"{{.*}}"train/program/_TPUCompileMlir"
// CHECK: "tf.TPUExecute"{{.*}}TPU:0
// CHECK: "tf.TPUExecute"{{.*}}TPU:1
// CHECK: "tf.AssignVariableOp"{{.*}}"train/program/AssignVariableOp"
// CHECK: %[[TRAINED:[a-z_0-9]*]] = tf_executor.island({{.*}}graphdef.name = "train/program"
// CHECK: tf_executor.island(%[[TRAINED]]) wraps "tf.NoOp"() {graphdef.name = "step"}
// CHECK: tf_executor.island wraps "tf.ReadVariableOp"{{.*}}"eval/program/ReadVariableOp"
// CHECK: graphdef.name = "loss"
// CHECK-NOT: func
// MODEL: "train/program/TPUExecute_1"
// MODEL: "eval/program/TPUExecute"
module attributes {tf.versions = {producer = 1 : i32}} {
  func.func @main() -> !f attributes {graphdef.graph} {
    %r = tf_executor.graph {
      %v, %0 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "v", graphdef.name = "v"} : () -> !v
      %one, %1 = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : !f, graphdef.name = "one"} : () -> !f
      %2 = tf_executor.island wraps "tf.AssignVariableOp"(%v, %one) {graphdef.name = "init"} : (!v, !f) -> ()
      %3 = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "train", num_replicas = 2, num_cores_per_replica = 1, topology = "", device_assignment = [], step_marker_location = "", graphdef.name = "m0"} : () -> ()
      %4 = tf_executor.island(%3) wraps "tf.AssignAddVariableOp"(%v, %one) {_tpu_replicate = "train", graphdef.name = "add"} : (!v, !f) -> ()
      %5 = tf_executor.island(%4) wraps "tf.NoOp"() {graphdef.name = "step"} : () -> ()
      %6 = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "eval", num_replicas = 1, num_cores_per_replica = 1, topology = "", device_assignment = [], step_marker_location = "", graphdef.name = "m1"} : () -> ()
      %x, %7 = tf_executor.island(%6) wraps "tf.ReadVariableOp"(%v) {_tpu_replicate = "eval", graphdef.name = "read"} : (!v) -> !f
      %y, %8 = tf_executor.island wraps "tf.Square"(%x) {_tpu_replicate = "eval", graphdef.name = "square"} : (!f) -> !f
      %loss, %9 = tf_executor.island wraps "tf.TPUReplicatedOutput"(%y) {graphdef.name = "loss"} : (!f) -> !f
      tf_executor.fetch %loss, %2, %5 : !f, !tf_executor.control, !tf_executor.control
    }
    return %r : !f
  }
}
