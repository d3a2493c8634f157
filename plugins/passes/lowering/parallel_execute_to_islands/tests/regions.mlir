// RUN: holm-opt --tf-parallel-execute-to-islands %s | FileCheck %s --implicit-check-not=_parallel_execution_ids

!f = tensor<f32>

// CHECK-LABEL: func @unused_region_is_fetched
// CHECK: %[[START:.*]] = tf_executor.island wraps "tf.Start"
// CHECK: %[[LOG:.*]] = tf_executor.island(%[[START]]) {
// CHECK-NEXT: "tf.Note"
// CHECK: %[[OUT:.*]]:2, %{{.*}} = tf_executor.island(%[[START]]) {
// CHECK-NEXT: %[[MADE:.*]] = "tf.Make"
// CHECK-NEXT: tf_executor.yield %arg0, %[[MADE]]
// CHECK: tf_executor.fetch %[[OUT]]#1, %[[LOG]] :
func.func @unused_region_is_fetched(%x: !f) -> !f {
  %result = tf_executor.graph {
    %start = tf_executor.island wraps "tf.Start"() : () -> ()
    %y:2, %done = tf_executor.island(%start) wraps "tf_device.parallel_execute"() ({
      "tf.Note"() : () -> ()
      tf_device.return
    }, {
      %made = "tf.Make"() : () -> !f
      tf_device.return %x, %made : !f, !f
    }) : () -> (!f, !f)
    tf_executor.fetch %y#1 : !f
  }
  return %result : !f
}

// CHECK-LABEL: func @control_joins_regions
// CHECK: %[[LEFT:.*]] = tf_executor.island {
// CHECK-NEXT: "tf.Left"
// CHECK: %[[RIGHT:.*]] = tf_executor.island {
// CHECK-NEXT: "tf.Right"
// CHECK: %[[BOTH:.*]] = tf_executor.island(%[[LEFT]], %[[RIGHT]]) {
// CHECK: tf_executor.fetch %[[BOTH]] :
func.func @control_joins_regions() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf_device.parallel_execute"() ({
      "tf.Left"() : () -> ()
      tf_device.return
    }, {
      "tf.Right"() : () -> ()
      tf_device.return
    }) : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func @nested_one_is_lowered
// CHECK-NOT: parallel_execute
// CHECK: %[[INNER:.*]] = tf_executor.island {
// CHECK-NEXT: "tf.Inner"
// CHECK: %[[JOINED:.*]] = tf_executor.island(%[[INNER]])
// CHECK: tf_executor.fetch %[[JOINED]] :
func.func @nested_one_is_lowered() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf_device.parallel_execute"() ({
      "tf_device.parallel_execute"() ({
        "tf.Inner"() : () -> ()
        tf_device.return
      }) : () -> ()
      tf_device.return
    }) : () -> ()
    tf_executor.fetch
  }
  return
}
