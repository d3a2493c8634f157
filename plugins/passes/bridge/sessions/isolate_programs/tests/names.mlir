// RUN: holm-opt --isolate-compiled-programs %s | FileCheck %s
// RUN: holm-opt --isolate-compiled-programs --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
// The initializer comes out from between the program's nodes, and the constant is copied.
// CHECK-LABEL: func @main() -> tensor<f32>
// CHECK: "tf.AssignVariableOp"{{.*}}"init"
// CHECK: %[[R:.*]], %[[RAN:.*]] = tf_executor.island(%{{.*}}) wraps "tf.StatefulPartitionedCall"{{.*}}"c/program"
// CHECK-NEXT: tf_executor.island(%[[RAN]]) wraps "tf.Identity"(%[[R]]) {graphdef.name = "out"}
// CHECK-NEXT: tf_executor.island(%[[RAN]]) wraps "tf.NoOp"() {graphdef.name = "step"}
// CHECK-LABEL: func private @program(%arg0: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NOT: graphdef.name
// CHECK: tf.Const
// CHECK-NOT: graphdef.name
// WHY: 5 nodes become the program "c", and 1 of them keep their names
func.func @main() -> (!f, !f) attributes {graphdef.graph} {
  %r:2 = tf_executor.graph {
    %pivot = tf_executor.island wraps "tf.NoOp"() {graphdef.name = "pivot"} : () -> ()
    %v, %0 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "v", graphdef.name = "v"} : () -> !v
    %one, %1 = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : !f, graphdef.name = "one"} : () -> !f
    %2 = tf_executor.island(%pivot) wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 1, graphdef.name = "metadata"} : () -> ()
    %x, %3 = tf_executor.island(%2) wraps "tf.ReadVariableOp"(%v) {_tpu_replicate = "c", graphdef.name = "read"} : (!v) -> !f
    %4 = tf_executor.island wraps "tf.AssignVariableOp"(%v, %one) {graphdef.name = "init"} : (!v, !f) -> ()
    %unused, %5 = tf_executor.island wraps "tf.Neg"(%x) {_tpu_replicate = "c", graphdef.name = "unused"} : (!f) -> !f
    %6 = tf_executor.island(%3) wraps "tf.AssignAddVariableOp"(%v, %one) {_tpu_replicate = "c", graphdef.name = "add"} : (!v, !f) -> ()
    %out, %7 = tf_executor.island wraps "tf.TPUReplicatedOutput"(%x) {graphdef.name = "out"} : (!f) -> !f
    %8 = tf_executor.island(%5, %6) wraps "tf.NoOp"() {_class = ["loc:@add"], graphdef.name = "step"} : () -> ()
    tf_executor.fetch %unused, %out, %4, %8 : !f, !f, !tf_executor.control, !tf_executor.control
  }
  return %r#0, %r#1 : !f, !f
}
