// RUN: holm-opt --tf-parallel-execute-to-islands=legacy-graph-export=false %s | FileCheck %s

// Each group has its own number, and none that the function already uses.
// CHECK-LABEL: func @numbers
// CHECK: "tf.Earlier"() {_parallel_execution_ids = "p1:0"}
// CHECK: "tf.A"() {_parallel_execution_ids = "p0:0"}
// CHECK: "tf.B"() {_parallel_execution_ids = "p0:1"}
// CHECK: "tf.C"() {_parallel_execution_ids = "r2:1,p2:0"}
// CHECK: tf_executor.fetch{{$}}
func.func @numbers() {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.Earlier"() {_parallel_execution_ids = "p1:0"} : () -> ()
    %1 = tf_executor.island wraps "tf_device.parallel_execute"() ({
      "tf.A"() : () -> ()
      tf_device.return
    }, {
      "tf.B"() : () -> ()
      tf_device.return
    }) : () -> ()
    %2 = tf_executor.island wraps "tf_device.parallel_execute"() ({
      "tf.C"() : () -> ()
      tf_device.return
    }) {_parallel_execution_ids = "r2:1"} : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @split_region_keeps_controls
// CHECK: %[[ONE:.*]] = tf_executor.island wraps "tf.One"
// CHECK-NEXT: %[[TWO:.*]] = tf_executor.island wraps "tf.Two"
// CHECK-NEXT: %[[IN:.*]] = tf_executor.island(%[[ONE]], %[[TWO]]) wraps "tf.NoOp"() {_parallel_execution_ids = "p0:0"}
// CHECK-NEXT: %[[A:.*]] = tf_executor.island(%[[IN]]) wraps "tf.A"
// CHECK-NEXT: %[[B:.*]] = tf_executor.island(%[[IN]]) wraps "tf.B"
// CHECK-NEXT: %[[OUT:.*]] = tf_executor.island(%[[A]], %[[B]]) wraps "tf.NoOp"() {_parallel_execution_ids = "p0:0"}
// CHECK-NEXT: %[[ALL:.*]] = tf_executor.island(%[[OUT]]) {
// CHECK: tf_executor.fetch %[[ALL]] :
func.func @split_region_keeps_controls() {
  tf_executor.graph {
    %one = tf_executor.island wraps "tf.One"() : () -> ()
    %two = tf_executor.island wraps "tf.Two"() : () -> ()
    %done = tf_executor.island(%one, %two) wraps "tf_device.parallel_execute"() ({
      "tf.A"() : () -> ()
      "tf.B"() : () -> ()
      tf_device.return
    }) : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
