// RUN: holm-opt --tf-executor-break-up-islands %s | FileCheck %s

// An empty island stays for the op that takes its control as an operand.
// CHECK: %[[EMPTY:.*]] = tf_executor.island
// CHECK-NEXT: "tf.NoOp"
// CHECK: "tf.Step"(%[[EMPTY]])
func.func @main() attributes {graphdef.graph, graphdef.edges = [{node = "step", effects}, {}]} {
  tf_executor.graph {
    %empty = tf_executor.island { tf_executor.yield }
    %step = tf_executor.island wraps "tf.Step"(%empty) {graphdef.name = "step"} : (!tf_executor.control) -> ()
    tf_executor.fetch
  }
  return
}
