// Any node of `main` may be fetched by name, unless something says which are.

// RUN: holm-opt --prune-loops %s 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: holm-opt --prune-loops=signatures-only %s 2>&1 | FileCheck %s --check-prefix=NAMED
// RUN: holm-opt --prune-loops='fetch=other:0 gradients=false' %s 2>&1 | FileCheck %s --check-prefix=FETCH
// RUN: sed '/tf_saved_model.tensor_name/s/ {tf_saved[^}]*}//' %s > %t
// RUN: holm-opt --prune-loops='signatures-only gradients=false' %t 2>&1 | FileCheck %s --check-prefix=LEAN
// RUN: ! holm-opt --prune-loops=fetch=absent %s 2> %t.err
// RUN: FileCheck %s --check-prefix=ABSENT --input-file=%t.err

// ALL: remark: removed 1 of 7 values from the loop "while" in @main: #6 tensor<f32>
// ALL: note: the loop "while" in @main keeps its results, as any node may be fetched by name
// ALL: note: the loop "old/LoopCond" in @main is made of Switch and Merge nodes
// ALL: "tf.Sqrt"
// ALL: "tf.While"{{.*}}_num_original_outputs = 6

// The model names result #3, so those before it keep their places.
// NAMED: removed 3 of 7 values from the loop "while" in @main: #4 tensor<f32>, #5 tensor<f32>, #6 tensor<f32>
// NAMED-NOT: keeps its results
// NAMED: "tf.Placeholder"
// NAMED-NOT: "tf.Sqrt"
// NAMED: "tf.Neg"
// NAMED-NOT: "tf.Identity"

// FETCH: removed 2 of 7 values from the loop "while" in @main: #4 tensor<f32>, #6 tensor<f32>

// LEAN: removed 6 of 7 values from the loop "while" in @main: #0 tensor<i32>, #1 tensor<i32>, #2

// ABSENT: error: the option 'fetch' names "absent", but the graph of 'main' has no such node

!i = tensor<i32>
!f = tensor<f32>
func.func @main(%n: !i, %x: !f, %p: tensor<i1>) -> (!f {tf_saved_model.tensor_name = "while:3"}) {
  %out = tf_executor.graph {
    %fed, %c0 = tf_executor.island wraps "tf.Placeholder"() : () -> !f loc("fed")
    %seed, %c1 = tf_executor.island wraps "tf.Sqrt"(%fed) : (!f) -> !f loc("seed")
    %anchor, %c2 = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f loc("anchor")
    %r:7, %c3 = tf_executor.island wraps "tf.While"(%n, %n, %x, %x, %anchor, %x, %seed) {cond = @cond, body = @body, is_stateless = true, _num_original_outputs = 7, _class = ["loc:@anchor"]} : (!i, !i, !f, !f, !f, !f, !f) -> (!i, !i, !f, !f, !f, !f, !f) loc("while")
    %left, %c4 = tf_executor.island wraps "tf.Identity"(%r#4) : (!f) -> !f loc("while/Identity_4")
    %other, %c5 = tf_executor.island wraps "tf.Identity"(%r#5) : (!f) -> !f loc("other")
    %go, %c6 = tf_executor.LoopCond %p : tensor<i1> loc("old/LoopCond")
    tf_executor.fetch %r#3 : !f
  }
  return %out : !f
}
func.func private @cond(%i: !i, %n: !i, %a: !f, %b: !f, %c: !f, %d: !f, %e: !f) -> tensor<i1> {
  %go = "tf.IsFinite"(%b) : (!f) -> tensor<i1>
  return %go : tensor<i1>
}
func.func private @body(%i: !i, %n: !i, %a: !f, %b: !f, %c: !f, %d: !f, %e: !f) -> (!i, !i, !f, !f, !f, !f, !f) {
  %next = "tf.Exp"(%b) : (!f) -> !f
  return %i, %n, %a, %next, %c, %d, %e : !i, !i, !f, !f, !f, !f, !f
}
