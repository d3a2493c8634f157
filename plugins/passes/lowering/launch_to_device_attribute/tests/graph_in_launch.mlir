// RUN: holm-opt --tf-launch-to-device-attribute=legacy-graph-export=false %s | FileCheck %s

// The function becomes a graph, whose edges are listed like those of any other.
// CHECK: graphdef.edges = [{{.*}}{after = ["start"]}]
func.func @main() attributes {graphdef.graph} {
  "tf_device.launch"() ({
    tf_executor.graph {
      %start = tf_executor.island wraps "tf.NoOp"() {graphdef.name = "start"} : () -> ()
      tf_executor.fetch %start : !tf_executor.control
    }
    tf_device.return
  }) {device = "a"} : () -> ()
  return
}
