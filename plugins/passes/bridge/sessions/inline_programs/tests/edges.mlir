// RUN: holm-opt --inline-compiled-programs %s | FileCheck %s

!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>
// CHECK: %[[BEFORE:.*]] = tf_executor.island wraps "tf.NoOp"() {graphdef.name = "before"}
// CHECK-NEXT: %[[C:.*]]:2, %{{.*}} = tf_executor.island wraps "tf._TPUCompileMlir"{{.*}}"p/_TPUCompileMlir"
// CHECK-NEXT: %[[FIRST:.*]] = tf_executor.island(%[[BEFORE]]) wraps "tf.TPUExecute"{{.*}}"p/TPUExecute"
// CHECK-NEXT: %[[SECOND:.*]] = tf_executor.island(%[[BEFORE]]) wraps "tf.TPUExecute"{{.*}}"p/TPUExecute_1"
// CHECK-NEXT: %[[DONE:.*]] = tf_executor.island(%[[BEFORE]], %[[FIRST]], %[[SECOND]]) wraps "tf.NoOp"() {graphdef.name = "p"}
// CHECK-NEXT: tf_executor.fetch %[[C]]#0, %[[DONE]]
// CHECK-NOT: func
func.func @main() -> !s attributes {graphdef.graph} {
  %r = tf_executor.graph {
    %0 = tf_executor.island wraps "tf.NoOp"() {graphdef.name = "before"} : () -> ()
    %status, %1 = tf_executor.island(%0) wraps "tf.StatefulPartitionedCall"() {f = @program, config = "", config_proto = "", executor_type = "", graphdef.name = "p"} : () -> !s
    tf_executor.fetch %status, %1 : !s, !tf_executor.control
  }
  return %r : !s
}
func.func private @program() -> !s attributes {tf._holm_program} {
  %r = tf_executor.graph {
    %c:2, %0 = tf_executor.island wraps "tf._TPUCompileMlir"() {metadata = ""} : () -> (!s, !key)
    %1 = tf_executor.island wraps "tf.TPUExecute"(%c#1) : (!key) -> ()
    %2 = tf_executor.island wraps "tf.TPUExecute"(%c#1) : (!key) -> ()
    tf_executor.fetch %c#0, %1, %2 : !s, !tf_executor.control, !tf_executor.control
  }
  return %r : !s
}
