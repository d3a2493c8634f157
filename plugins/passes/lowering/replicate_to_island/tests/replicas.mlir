// RUN: holm-opt --tf-replicate-to-island %s | FileCheck %s
// RUN: holm-opt --tf-replicate-to-island=legacy-graph-export=false %s | FileCheck %s --check-prefix=SPLIT

!f = tensor<f32>
!any = tensor<*xf32>

// CHECK-LABEL: func @inputs_and_outputs
// CHECK: %[[FIRST:.*]]:2, %{{.*}} = tf_executor.island {
// CHECK-NEXT: "tf.Step"(%arg0, %arg2) :
// CHECK: %[[SECOND:.*]]:2, %{{.*}} = tf_executor.island {
// CHECK-NEXT: "tf.Step"(%arg1, %arg2) :
// CHECK: %{{.*}}:2, %[[THIRD:.*]] = tf_executor.island {
// CHECK-NEXT: "tf.Step"(%arg2, %arg2) :
// CHECK: tf_executor.fetch %[[SECOND]]#0, %[[FIRST]]#1, %[[THIRD]] :
// SPLIT-LABEL: func @inputs_and_outputs
// SPLIT: "tf.Step"(%arg0, %arg2) {_parallel_execution_ids = "r0:0"}
// SPLIT: "tf.Step"(%arg2, %arg2) {_parallel_execution_ids = "r0:2"}
// SPLIT: tf_executor.fetch %{{[^,]*}}, %{{[^,]*}} :
func.func @inputs_and_outputs(%a: !f, %b: !f, %c: !f) -> (!f, !f) {
  %result:2 = tf_executor.graph {
    %y:6, %done = tf_executor.island {
      %all:6 = tf_device.replicate(%c as %shared: !f, [%a, %b, %c] as %own: !f) {n = 3 : i32} {
        %step:2 = "tf.Step"(%own, %shared) : (!f, !f) -> (!f, !f)
        tf_device.return %step#0, %step#1 : !f, !f
      }
      tf_executor.yield %all#0, %all#1, %all#2, %all#3, %all#4, %all#5 : !f, !f, !f, !f, !f, !f
    }
    tf_executor.fetch %y#1, %y#3 : !f, !f
  }
  return %result#0, %result#1 : !f, !f
}

// CHECK-LABEL: func @per_replica_facts
// CHECK: "tf_device.launch"() <{device = "/device:TPU:6"}>
// CHECK-NEXT: %[[SIX:.*]] = "tf.Const"() <{value = dense<6> : tensor<i64>}>
// CHECK-NEXT: "tf.Use"(%[[SIX]]) {device = "TPU_REPLICATED_CORE_3"}
// CHECK: _xla_replica_id = 0 : i64
// CHECK: "tf_device.launch"() <{device = "/device:TPU:4"}>
// CHECK-NEXT: dense<4>
// CHECK: _xla_replica_id = 1 : i64
// SPLIT-LABEL: func @per_replica_facts
// SPLIT: %[[START:.*]] = tf_executor.island wraps "tf.Start"
// SPLIT: tf_executor.island(%[[START]]) wraps "tf_device.launch"
// SPLIT: }) {_parallel_execution_ids = "p0:1,r0:0"}
// SPLIT: %[[FIRST:.*]] = tf_executor.island(%{{.*}}, %{{.*}}) wraps "tf.NoOp"() {_parallel_execution_ids = "p0:1,r0:0"}
// SPLIT: %[[SECOND:.*]] = tf_executor.island(%{{.*}}, %{{.*}}) wraps "tf.NoOp"() {_parallel_execution_ids = "p0:1,r0:1"}
// SPLIT-NEXT: %[[BOTH:.*]] = tf_executor.island(%[[FIRST]], %[[SECOND]]) wraps "tf.NoOp"
// SPLIT: tf_executor.fetch %[[BOTH]] :
func.func @per_replica_facts(%mode: tensor<!tf_type.string>) {
  tf_executor.graph {
    %start = tf_executor.island wraps "tf.Start"() : () -> ()
    %done = tf_executor.island(%start) {
      tf_device.replicate {n = 2 : i32, _parallel_execution_ids = "p0:1", devices = {TPU_REPLICATED_CORE_3 = ["/device:TPU:6", "/device:TPU:4"]}} {
        "tf_device.launch"() ({
          %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 3} : () -> tensor<i64>
          "tf.Use"(%ordinal) {device = "TPU_REPLICATED_CORE_3"} : (tensor<i64>) -> ()
          tf_device.return
        }) {device = "TPU_REPLICATED_CORE_3"} : () -> ()
        "tf.EnqueueTPUEmbeddingRaggedTensorBatch"(%mode) {table_ids = []} : (tensor<!tf_type.string>) -> ()
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// The returned argument and the fetched output need their exact types.
// CHECK-LABEL: func @casts
// CHECK: %[[IN:.*]] = "tf.Cast"(%arg0) {{.*}} -> tensor<*xf32>
// CHECK-NEXT: "tf.Use"(%arg0)
// CHECK-NEXT: %[[OUT:.*]] = "tf.Cast"(%[[IN]]) {{.*}} -> tensor<f32>
// CHECK-NEXT: tf_executor.yield %[[OUT]] :
// CHECK: %[[IN:.*]] = "tf.Cast"(%arg0)
// CHECK-NEXT: "tf.Use"(%arg0)
// CHECK-NEXT: tf_executor.yield %[[IN]] :
func.func @casts(%x: !f) -> !f {
  %result = tf_executor.graph {
    %y:2, %done = tf_executor.island wraps "tf_device.replicate"(%x, %x) ({
    ^entry(%used: !any, %returned: !any):
      "tf.Use"(%used) : (!any) -> ()
      tf_device.return %returned : !any
    }) {n = 2 : i32, operandSegmentSizes = array<i32: 0, 2>} : (!f, !f) -> (!f, !f)
    tf_executor.fetch %y#0 : !f
  }
  return %result : !f
}
