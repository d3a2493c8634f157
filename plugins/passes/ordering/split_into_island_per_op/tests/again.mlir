// RUN: holm-opt --tf-executor-split-into-island-per-op --tf-executor-split-into-island-per-op %s \
// RUN:   | FileCheck %s --implicit-check-not=tf.NoOp

// The list stays for the node in the launch. "gone" needs one join, not one for
// each run.
// CHECK-LABEL: func @nested_node
// CHECK: "tf.NoOp"
func.func @nested_node() attributes {graphdef.graph, graphdef.edges = [
    {node = "a", effects}, {node = "b", effects},
    {node = "gone", after = ["a", "b"]}, {after = ["gone"]}]} {
  tf_executor.graph {
    %done = tf_executor.island {
      "tf.Note"() {graphdef.name = "a"} : () -> ()
      "tf_device.launch"() ({
        "tf.Note"() {graphdef.name = "b"} : () -> ()
        tf_device.return
      }) {device = "d"} : () -> ()
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// An island is no node, whatever it is called.
// CHECK-LABEL: func @named_island
// CHECK-NOT: graphdef.edges
// CHECK: %[[FIRST:.*]] = tf_executor.island {
// CHECK: tf_executor.island(%[[FIRST]]) wraps "tf.Note"() {graphdef.name = "second"}
func.func @named_island() attributes {graphdef.graph} {
  tf_executor.graph {
    %first = tf_executor.island {
      "tf.Note"() {graphdef.name = "first"} : () -> ()
      tf_executor.yield
    } {graphdef.name = "second"}
    %second = tf_executor.island(%first) {
      "tf.Note"() {graphdef.name = "second"} : () -> ()
      "tf.Note"() {graphdef.name = "third"} : () -> ()
      tf_executor.yield
    } {graphdef.name = "third"}
    tf_executor.fetch %second : !tf_executor.control
  }
  return
}
