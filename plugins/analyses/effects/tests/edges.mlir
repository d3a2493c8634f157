// The customary edges. Each op that has predecessors says which it expects.

// RUN: holm-opt --tf-test-side-effect-analysis %s 2>&1 >/dev/null | grep -A1 -E 'Predecessors|Sinks' | grep -v '^--' | paste - - | FileCheck %s

!f = tensor<f32>
!s = tensor<!tf_type.string>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK: Predecessors: {0,1}{{.*}}tf.AssignVariableOp
// CHECK-NEXT: Predecessors: {2,3}{{.*}}tf.Mystery
// CHECK-NEXT: Predecessors: {4}{{.*}}tf.ReadVariableOp
// CHECK-NEXT: Sinks: {5}
func.func @reads_and_writes(%v: !var, %w: !var, %x: !f) {
  %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
  %1 = "tf.ReadVariableOp"(%v) : (!var) -> !f
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  %2 = "tf.ReadVariableOp"(%w) : (!var) -> !f
  "tf.Mystery"() : () -> ()
  %3 = "tf.ReadVariableOp"(%w) : (!var) -> !f
  return
}

// A channel is ordered only with itself, even inside an op that may do anything.
// CHECK-NEXT: Predecessors: {0,2}{{.*}}tf_device.launch
// CHECK-NEXT: Predecessors: {6}{{.*}}again
// CHECK-NEXT: Sinks: {1,7}
func.func @channels(%key: !s) {
  "tf._XlaSendFromHost"(%key) {key = "left", device_ordinal = 0} : (!s) -> ()
  "tf._XlaSendFromHost"(%key) {key = "right", device_ordinal = 0} : (!s) -> ()
  "tf.Mystery"() : () -> ()
  "tf_device.launch"() ({
    "tf._XlaSendFromHost"(%key) {key = "left", device_ordinal = 0} : (!s) -> ()
    "tf.Mystery"() : () -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  "tf._XlaSendFromHost"(%key) {again, key = "left", device_ordinal = 0} : (!s) -> ()
  return
}

// A callee's variables count beside the handles that it is passed, and no claim
// of purity hides them. Neither does standing in a loop's condition.
// CHECK-NEXT: Predecessors: {1}{{.*}}func.call
// CHECK-NEXT: Predecessors: {2}{{.*}}tf.PartitionedCall
// CHECK-NEXT: Predecessors: {3}{{.*}}tf.While
// CHECK-NEXT: Sinks: {0,4}
func.func @callers(%other: !var, %x: !f) {
  %v = "tf.VarHandleOp"() {shared_name = "count"} : () -> !var
  %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
  %1 = func.call @count(%other, %x) : (!var, !f) -> tensor<i1>
  %2 = "tf.PartitionedCall"(%other, %x) {f = @count} : (!var, !f) -> tensor<i1>
  %3:2 = "tf.While"(%other, %x) {cond = @count, body = @same, is_stateless = true} : (!var, !f) -> (!var, !f)
  return
}

// CHECK-NEXT: Sinks: {0,1}
func.func private @count(%unused: !var, %x: !f) -> tensor<i1> {
  %v = "tf.VarHandleOp"() {shared_name = "count"} : () -> !var
  "tf.AssignAddVariableOp"(%v, %x) : (!var, !f) -> ()
  %p = "tf.Less"(%x, %x) : (!f, !f) -> tensor<i1>
  return %p : tensor<i1>
}

// CHECK-NEXT: Sinks: {}
func.func private @same(%v: !var, %x: !f) -> (!var, !f) {
  return %v, %x : !var, !f
}

// CHECK-NEXT: Predecessors: {1}{{.*}}tf.TPUExecuteAndUpdateVariables
// CHECK-NEXT: Sinks: {0,2}
func.func @updates(%read: !var, %updated: !var, %key: tensor<3x!tf_type.string>) {
  %0 = "tf.ReadVariableOp"(%read) : (!var) -> !f
  %1 = "tf.ReadVariableOp"(%updated) : (!var) -> !f
  "tf.TPUExecuteAndUpdateVariables"(%read, %updated, %key) {device_var_reads_indices = [0, 1], device_var_updates_indices = [-1, 0]} : (!var, !var, tensor<3x!tf_type.string>) -> ()
  return
}
