// A graph that was read from a file returns its unused nodes, and has its names
// in attributes. Those results go if the user says what is fetched.

// RUN: holm-opt --prune-loops %s 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: holm-opt --prune-loops=signatures-only %s 2>&1 | FileCheck %s --check-prefix=ALL
// The type of @main changes, as asked.
// RUN: HOLM_OPT_FLAGS= holm-opt --prune-loops=fetch=y %s 2>&1 | FileCheck %s

// ALL-NOT: remark
// ALL: note: the loop "while" in @main keeps its results

// CHECK: remark: removed 1 of 2 values from the loop "while" in @main: #0
// CHECK: @main() -> tensor<f32> attributes
// CHECK-NOT: while/Identity

!f = tensor<f32>
func.func @main() -> (!f, !f) attributes {graphdef.graph} {
  %out:2 = tf_executor.graph {
    %x, %c0 = tf_executor.island wraps "tf.Placeholder"() {graphdef.name = "x"} : () -> !f
    %r:2, %c1 = tf_executor.island wraps "tf.While"(%x, %x) {cond = @cond, body = @body, is_stateless = true, graphdef.name = "while"} : (!f, !f) -> (!f, !f)
    %left, %c2 = tf_executor.island wraps "tf.Identity"(%r#0) {graphdef.name = "while/Identity"} : (!f) -> !f
    %y, %c3 = tf_executor.island wraps "tf.Identity"(%r#1) {graphdef.name = "y"} : (!f) -> !f
    tf_executor.fetch %left, %y : !f, !f
  }
  return %out#0, %out#1 : !f, !f
}
func.func private @cond(%a: !f, %b: !f) -> tensor<i1> {
  %go = "tf.IsFinite"(%b) : (!f) -> tensor<i1>
  return %go : tensor<i1>
}
func.func private @body(%a: !f, %b: !f) -> (!f, !f) {
  return %a, %b : !f, !f
}
