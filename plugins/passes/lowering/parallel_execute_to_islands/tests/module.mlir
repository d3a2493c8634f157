// RUN: holm-opt --tf-parallel-execute-to-islands=legacy-graph-export=false %s | FileCheck %s

// CHECK: wraps "builtin.module"() ({
// CHECK: "tf.Note"() {_parallel_execution_ids = "p0:0"}
func.func @main() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf_device.parallel_execute"() ({
      builtin.module {}
      "tf.Note"() : () -> ()
      tf_device.return
    }) : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
