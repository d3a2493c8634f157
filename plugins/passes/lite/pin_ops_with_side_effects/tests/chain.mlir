// Ops whose order matters are chained, and the others are left alone.

// RUN: holm-opt --tfl-pin-ops-with-side-effects %s | FileCheck %s
// RUN: holm-opt --tfl-pin-ops-with-side-effects --mlir-pass-statistics %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COUNTS

// COUNTS: 14 ops-pinned

!f = tensor<f32>
!b = tensor<i1>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @variable
// CHECK-NEXT: %[[V:.*]], %[[A:.*]] = tfl.control_node controls "tfl.var_handle"
// CHECK-NEXT: %[[OLD:.*]], %[[B:.*]] = tfl.control_node(%[[A]]) controls "tfl.read_variable"(%[[V]])
// CHECK-NEXT: %[[NEW:[^,]*]] = "tfl.sin"(%[[OLD]])
// CHECK-NEXT: = tfl.control_node(%[[B]]) controls "tfl.assign_variable"(%[[V]], %[[NEW]])
// CHECK-NEXT: return %[[V]]
func.func @variable() -> !var {
  %v = "tfl.var_handle"() {shared_name = "count"} : () -> !var
  %old = "tfl.read_variable"(%v) : (!var) -> !f
  %new = "tfl.sin"(%old) : (!f) -> !f
  "tfl.assign_variable"(%v, %new) : (!var, !f) -> ()
  return %v : !var
}

// CHECK-LABEL: @effects_without_handles
// CHECK-NEXT: %[[A:.*]] = tfl.control_node controls "tfl.call_once"
// CHECK-NEXT: , %[[B:.*]] = tfl.control_node(%[[A]]) controls "tfl.random_uniform"
// CHECK-NEXT: , %[[C:.*]] = tfl.control_node(%[[B]]) controls "tf.Timestamp"
// CHECK-NEXT: = tfl.control_node(%[[C]]) controls "tf.NeverHeardOf"
func.func @effects_without_handles(%dims: tensor<0xi32>) {
  "tfl.call_once"() {session_init_function = "start"} : () -> ()
  %0 = "tfl.random_uniform"(%dims) : (tensor<0xi32>) -> !f
  %1 = "tf.Timestamp"() : () -> tensor<f64>
  "tf.NeverHeardOf"() : () -> ()
  return
}

// CHECK-LABEL: @calls
// CHECK-NEXT: tfl.control_node controls "func.call"() <{callee = @variable}>
// CHECK-NEXT: = call @harmless
// CHECK-NEXT: tfl.control_node(%{{.*}}) controls "func.call"({{.*}}) <{callee = @declared}>
func.func @calls(%x: !f) {
  %0 = func.call @variable() : () -> !var
  %1 = func.call @harmless(%x) : (!f) -> !f
  func.call @declared(%1) : (!f) -> ()
  return
}

// CHECK-LABEL: func private @harmless
// CHECK-NEXT: return
func.func private @harmless(%x: !f) -> !f {
  return %x : !f
}

// CHECK: func private @declared(tensor<f32>){{$}}
func.func private @declared(!f)

// The op around an effect is pinned, and so is any tfl.if.
// CHECK-LABEL: @regions
// CHECK-NEXT: %[[A:.*]] = tfl.control_node controls "tf_device.launch"
// CHECK-NEXT: {{^ *}}"tf.Inside"
// CHECK: tfl.control_node(%[[A]]) controls "tfl.if"
func.func @regions(%go: !b, %x: !f) -> !f {
  "tf_device.launch"() ({
    "tf.Inside"() : () -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  %0 = "tfl.if"(%go) ({
    "tfl.yield"(%x) : (!f) -> ()
  }, {
    "tfl.yield"(%x) : (!f) -> ()
  }) : (!b) -> !f
  return %0 : !f
}

// CHECK-LABEL: @a_chain_for_each_block
// CHECK-NEXT: tfl.control_node controls "tf.First"
// CHECK: ^bb1:
// CHECK-NEXT: tfl.control_node controls "tf.Second"
func.func @a_chain_for_each_block() {
  "tf.First"() : () -> ()
  cf.br ^next
^next:
  "tf.Second"() : () -> ()
  return
}

// An unknown op that ends a function stays outside, and so comes after all nodes.
// CHECK-LABEL: @unknown_end
// CHECK-NEXT: controls "tf.Beep"
// CHECK-NEXT: {{^ *}}"tf.End"
func.func @unknown_end() {
  "tf.Beep"() : () -> ()
  "tf.End"() : () -> ()
}
