// The nodes of a model's function become nodes of its caller, with the same
// edges, whatever form the two are in.

// RUN: edges() { holm-opt %s "$@" --expand --symbol-dce --verify-effects=quiet --output-format=graphdef-text | awk '/^node \{/ { printf "\n" } /^  (name|op|input|device):/ { printf "%%s ", $2 }' | tr -d '"'; } && edges | FileCheck %s --match-full-lines && edges --tf-executor-to-functional-conversion | FileCheck %s --match-full-lines

// CHECK-DAG: one/first AssignVariableOp v [[X:[^ ]*]] ^ready /device:CPU:0
// CHECK-DAG: one/second AssignVariableOp w [[X]] ^one/first ^ready /device:CPU:0
// CHECK-DAG: one/sine Sin [[X]] /device:CPU:0
// CHECK-DAG: [[X]] Identity x ^ready /device:CPU:0
// CHECK-DAG: one Identity one/sine ^ready ^one/second /device:CPU:0
// CHECK-DAG: after NoOp ^one

// The second call does not wait for the first, nor for `ready`.
// CHECK-DAG: two/first AssignVariableOp w x
// CHECK-DAG: two/second AssignVariableOp v x ^two/first
// CHECK-DAG: two/sine Sin x
// CHECK-DAG: two Identity two/sine ^two/second

// The edges also come back when a region becomes a function again.
// RUN: holm-opt %s --tf-executor-to-functional-conversion --tf-functional-control-flow-to-regions --expand --symbol-dce --output-format=graphdef-text | FileCheck %s --check-prefix=REGION
// REGION: library
// REGION-COUNT-2: input: "^first{{[_0-9]*}}"

!f = tensor<f32>
!r = tensor<!tf_type.resource<tensor<f32>>>
module attributes {tf.versions = {producer = 1000 : i32}} {
  func.func @main(%x: !f {graphdef.name = "x"}, %v: !r {graphdef.name = "v"}, %w: !r {graphdef.name = "w"}) -> (!f, !f) attributes {graphdef.graph} {
    %out:2 = tf_executor.graph {
      %ready = tf_executor.island wraps "tf.NoOp"() {graphdef.name = "ready"} : () -> ()
      %one, %c1 = tf_executor.island(%ready) wraps "tf.StatefulPartitionedCall"(%x, %v, %w) {f = @f, config = "", config_proto = "", executor_type = "", device = "/device:CPU:0", graphdef.name = "one"} : (!f, !r, !r) -> !f
      %two, %c2 = tf_executor.island wraps "tf.StatefulPartitionedCall"(%x, %w, %v) {f = @f, config = "", config_proto = "", executor_type = "", graphdef.name = "two"} : (!f, !r, !r) -> !f
      %p, %c3 = tf_executor.island wraps "tf.IsFinite"(%x) {graphdef.name = "p"} : (!f) -> tensor<i1>
      %if, %c4 = tf_executor.island wraps "tf.If"(%p, %x, %v, %w) {then_branch = @f, else_branch = @f, is_stateless = false, graphdef.name = "if"} : (tensor<i1>, !f, !r, !r) -> !f
      %after = tf_executor.island(%c1) wraps "tf.NoOp"() {graphdef.name = "after"} : () -> ()
      tf_executor.fetch %one, %two, %after, %c2, %c4 : !f, !f, !tf_executor.control, !tf_executor.control, !tf_executor.control
    }
    return %out#0, %out#1 : !f, !f
  }
  func.func private @f(%x: !f, %a: !r, %b: !r) -> !f {
    %out = tf_executor.graph {
      %c0 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) {graphdef.name = "first@f"} : (!r, !f) -> ()
      %c1 = tf_executor.island(%c0) wraps "tf.AssignVariableOp"(%b, %x) {graphdef.name = "second@f"} : (!r, !f) -> ()
      %y, %c2 = tf_executor.island wraps "tf.Sin"(%x) {graphdef.name = "sine@f"} : (!f) -> !f
      tf_executor.fetch %y, %c1 : !f, !tf_executor.control
    }
    return %out : !f
  }
}
