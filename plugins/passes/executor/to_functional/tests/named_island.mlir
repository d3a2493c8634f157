// RUN: holm-opt --tf-executor-to-functional-conversion %s | FileCheck %s --implicit-check-not=graphdef

// The only name goes with its island, and leaves no node to list edges for.
// CHECK: "tf.Note"
func.func @main() {
  tf_executor.graph {
    %done = tf_executor.island {
      "tf.Note"() : () -> ()
      tf_executor.yield
    } {graphdef.name = "island"}
    tf_executor.fetch
  }
  return
}
