// RUN: holm-opt --tfl-pin-ops-with-side-effects=per-resource=true %s | FileCheck %s

!t = tensor<f32>
!var = tensor<!tf_type.resource>

// CHECK-LABEL: @reads_and_writes
// CHECK-NEXT: %[[WRITE:.*]] = tfl.control_node controls "tfl.assign_variable"(%arg1
// CHECK-NEXT: , %[[A:.*]] = tfl.control_node(%[[WRITE]]) controls "tfl.read_variable"
// CHECK-NEXT: , %[[B:.*]] = tfl.control_node(%[[WRITE]]) controls "tfl.read_variable"
// CHECK-NEXT: {{^ *}}"tfl.assign_variable"(%arg2
// CHECK-NEXT: tfl.control_node(%[[A]], %[[B]]) controls "tfl.assign_variable"(%arg1
func.func @reads_and_writes(%x: !t, %v: !var, %w: !var) {
  "tfl.assign_variable"(%v, %x) : (!var, !t) -> ()
  %a = "tfl.read_variable"(%v) : (!var) -> !t
  %b = "tfl.read_variable"(%v) : (!var) -> !t
  "tfl.assign_variable"(%w, %x) : (!var, !t) -> ()
  "tfl.assign_variable"(%v, %x) : (!var, !t) -> ()
  return
}

// CHECK-LABEL: @implied_by_data
// CHECK-NOT: control_node
func.func @implied_by_data(%v: !var) {
  %a = "tfl.read_variable"(%v) : (!var) -> !t
  %b = "tfl.tanh"(%a) : (!t) -> !t
  "tfl.assign_variable"(%v, %b) : (!var, !t) -> ()
  return
}

// CHECK-LABEL: @adds_to_existing_nodes
// CHECK-NEXT: , %[[OLD:.*]] = tfl.control_node controls "tfl.tanh"
// CHECK-NEXT: %[[WRITE:.*]] = tfl.control_node controls "tfl.assign_variable"
// CHECK-NEXT: tfl.control_node(%[[OLD]], %[[WRITE]]) controls "tfl.read_variable"
func.func @adds_to_existing_nodes(%x: !t, %v: !var) {
  %a, %old = tfl.control_node controls "tfl.tanh"(%x) : (!t) -> !t
  "tfl.assign_variable"(%v, %x) : (!var, !t) -> ()
  %b, %last = tfl.control_node(%old) controls "tfl.read_variable"(%v) : (!var) -> !t
  return
}

// The call gives both arguments the same variable.
// CHECK-LABEL: @aliased
// CHECK-NEXT: %[[WRITE:.*]] = tfl.control_node controls "tfl.assign_variable"
// CHECK-NEXT: tfl.control_node(%[[WRITE]]) controls "tfl.read_variable"
func.func private @aliased(%x: !t, %v: !var, %w: !var) {
  "tfl.assign_variable"(%v, %x) : (!var, !t) -> ()
  %a = "tfl.read_variable"(%w) : (!var) -> !t
  return
}

// CHECK-LABEL: @through_subgraphs
// CHECK-NEXT: %[[IF:.*]] = tfl.control_node controls "tf.If"
// CHECK-NEXT: {{%[0-9]+}} = "tfl.read_variable"(%arg3)
// CHECK-NEXT: tfl.control_node(%[[IF]]) controls "tfl.read_variable"(%arg2)
func.func @through_subgraphs(%p: tensor<i1>, %x: !t, %v: !var, %w: !var) {
  "tf.If"(%p, %x, %v, %v) {then_branch = @aliased, else_branch = @aliased, is_stateless = false} : (tensor<i1>, !t, !var, !var) -> ()
  %a = "tfl.read_variable"(%w) : (!var) -> !t
  %b = "tfl.read_variable"(%v) : (!var) -> !t
  return
}

// CHECK-LABEL: @variable_tensors
// CHECK: , %[[READ:.*]] = tfl.control_node controls "tfl.tanh"
// CHECK-NEXT: , %[[UPDATE:.*]] = tfl.control_node(%[[READ]]) controls "tfl.svdf"
// CHECK-NEXT: {{%[0-9]+}} = "tfl.svdf"
// CHECK-NEXT: tfl.control_node(%[[UPDATE]]) controls "tfl.exp"
func.func @variable_tensors(%x: !t) {
  %state = "tfl.pseudo_const"() {value = dense<0.0> : !t} : () -> !t
  %other = "tfl.pseudo_const"() {value = dense<0.0> : !t} : () -> !t
  %a = "tfl.tanh"(%state) : (!t) -> !t
  %b = "tfl.svdf"(%x, %x, %x, %x, %state) {rank = 1 : i32, fused_activation_function = "NONE"} : (!t, !t, !t, !t, !t) -> !t
  %c = "tfl.svdf"(%x, %x, %x, %x, %other) {rank = 1 : i32, fused_activation_function = "NONE"} : (!t, !t, !t, !t, !t) -> !t
  %d = "tfl.exp"(%state) : (!t) -> !t
  return
}

// CHECK-LABEL: @custom_ops
// CHECK-NEXT: %[[WRITE:.*]] = tfl.control_node controls "tfl.assign_variable"
// CHECK-NEXT: %[[LOG:.*]] = tfl.control_node controls {{.*}}"Log"
// CHECK-NEXT: %[[CLEAR:.*]] = tfl.control_node(%[[WRITE]], %[[LOG]]) controls {{.*}}"Clear"
// CHECK-NEXT: %[[CALL:.*]] = tfl.control_node(%[[CLEAR]]) controls {{.*}}"FlexStatefulPartitionedCall"
// CHECK-NEXT: tfl.control_node(%[[CALL]]) controls "tfl.read_variable"
func.func @custom_ops(%x: !t, %v: !var, %w: !var) {
  "tfl.assign_variable"(%v, %x) : (!var, !t) -> ()
  "tfl.custom"(%x) {custom_code = "Log", custom_option = #tfl<const_bytes : "0x">} : (!t) -> ()
  "tfl.custom"(%v) {custom_code = "Clear", custom_option = #tfl<const_bytes : "0x">} : (!var) -> ()
  "tfl.custom"() {custom_code = "FlexStatefulPartitionedCall", custom_option = #tfl<const_bytes : "0x">} : () -> ()
  %a = "tfl.read_variable"(%w) : (!var) -> !t
  return
}
