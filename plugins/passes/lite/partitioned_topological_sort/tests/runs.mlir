// RUN: holm-opt --tfl-partitioned-topological-sort --verify-diagnostics %s | FileCheck %s

!t = tensor<f32>
!var = tensor<!tf_type.resource>

// CHECK-LABEL: @gathers
// CHECK-NEXT: tf.Erf
// CHECK-NEXT: FlexAtan
// CHECK-NEXT: tfl.tanh
// expected-remark @below {{runs of delegated ops: 2 before sorting, 1 after}}
func.func @gathers(%x: !t) {
  %a = "tf.Erf"(%x) : (!t) -> !t
  %b = "tfl.tanh"(%a) : (!t) -> !t
  %c = "tfl.custom"(%x) {custom_code = "FlexAtan", custom_option = #tfl<const_bytes : "0x">} : (!t) -> !t
  return
}

// CHECK-LABEL: @starts_with_builtins_to_save_a_run
// CHECK-NEXT: tfl.tanh
// CHECK-NEXT: tf.Erf
// CHECK-NEXT: tf.Atan
// expected-remark @below {{2 before sorting, 1 after}}
func.func @starts_with_builtins_to_save_a_run(%x: !t) {
  %a = "tf.Erf"(%x) : (!t) -> !t
  %b = "tfl.tanh"(%x) : (!t) -> !t
  %c = "tf.Atan"(%b) : (!t) -> !t
  return
}

// CHECK-LABEL: @keeps_unpinned_effects_in_order
// CHECK-NEXT: tfl.read_variable"(%arg2)
// CHECK-NEXT: tf.Erf
// CHECK-NEXT: tfl.assign_variable"(%arg1
// CHECK-NEXT: tfl.read_variable"(%arg1)
// CHECK-NEXT: tf.Atan
// expected-remark @below {{2 before sorting, 2 after}}
func.func @keeps_unpinned_effects_in_order(%x: !t, %v: !var, %w: !var) {
  %a = "tfl.read_variable"(%w) : (!var) -> !t
  %b = "tf.Erf"(%a) : (!t) -> !t
  "tfl.assign_variable"(%v, %b) : (!var, !t) -> ()
  %c = "tfl.read_variable"(%v) : (!var) -> !t
  %d = "tf.Atan"(%c) : (!t) -> !t
  return
}

// CHECK-LABEL: @follows_tokens_and_nested_uses
// CHECK-NEXT: tfl.abs
// CHECK-NEXT: tf.Erf
// CHECK-NEXT: tfl.tanh
// CHECK-NEXT: tfl.exp
// expected-remark @below {{1 before sorting, 1 after}}
func.func @follows_tokens_and_nested_uses(%x: !t) {
  %a = "tfl.abs"(%x) : (!t) -> !t
  %b, %first = tfl.control_node controls "tf.Erf"(%x) : (!t) -> !t
  %c, %second = tfl.control_node(%first) controls "tfl.tanh"(%x) : (!t) -> !t
  %d, %third = tfl.control_node controls "tfl.exp"(%b) : (!t) -> !t
  return
}

// CHECK-LABEL: @declared
func.func private @declared(!t) -> !t
