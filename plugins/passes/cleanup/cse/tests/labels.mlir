// Ops of a TFLite model, each with the index, buffer and name of its tensor.

// RUN: holm-opt --cse %s | FileCheck %s
// RUN: holm-opt --canonicalize %s | FileCheck %s --check-prefix=CONSTANTS

!t = tensor<f32>

// The first output's name goes to the op that stays. The second needs its own.
// CHECK-LABEL: @outputs
// CHECK-NEXT: %[[A:.*]] = "tfl.sin"{{.*}}name = "first"
// CHECK-NEXT: %[[B:.*]] = "tfl.sin"{{.*}}name = "second"
// CHECK-NEXT: %[[C:.*]] = tfl.add %[[A]], %[[A]]
// CHECK-NEXT: return %[[A]], %[[B]], %[[C]]
func.func @outputs(%x: !t) -> (!t, !t, !t) {
  %0 = "tfl.sin"(%x) {tfl.tensors = [{index = 1, name = "inner"}]} : (!t) -> !t
  %1 = "tfl.sin"(%x) {tfl.tensors = [{index = 2, name = "other"}]} : (!t) -> !t
  %2 = "tfl.sin"(%x) {tfl.tensors = [{index = 3, name = "first"}]} : (!t) -> !t
  %3 = "tfl.sin"(%x) {tfl.tensors = [{index = 4, name = "second"}]} : (!t) -> !t
  %4 = tfl.add %0, %1 {fused_activation_function = "NONE"} : !t
  return %2, %3, %4 : !t, !t, !t
}

// CHECK-LABEL: @constants
// CHECK: "tfl.custom"(%0, %0, %1, %2, %3)
// CONSTANTS-LABEL: @constants
// CONSTANTS: "tfl.custom"(%0, %0, %1, %2, %3)
func.func @constants() {
  %0 = "tfl.pseudo_const"() {value = dense<0.0> : !t, tfl.tensors = [{buffer = 1, index = 0}]} : () -> !t
  %1 = "tfl.pseudo_const"() {value = dense<0.0> : !t, tfl.tensors = [{buffer = 2, index = 1}]} : () -> !t
  %2 = "tfl.pseudo_const"() {value = dense<0.0> : !t, tfl.tensors = [{index = 2, quantization = {min = array<f32: 0.0>}}]} : () -> !t
  %3 = "tfl.pseudo_const"() {value = dense<0.0> : !t, tfl.is_variable, tfl.tensors = [{index = 3}]} : () -> !t
  %4 = "tfl.pseudo_const"() {value = dense<0.0> : !t, tfl.is_variable, tfl.tensors = [{index = 4}]} : () -> !t
  "tfl.custom"(%0, %1, %2, %3, %4) {custom_code = "Use", custom_option = #tfl<const_bytes : "0x">} : (!t, !t, !t, !t, !t) -> ()
  return
}

// CHECK-LABEL: @elsewhere
// CHECK-NEXT: {buffer = 1 : i64, index = 0 : i64}
// CHECK-NEXT: "tfl.neg"{{.*}}is_referenced
// CONSTANTS-LABEL: @elsewhere
// CONSTANTS: "tfl.neg"{{.*}}is_referenced
func.func @elsewhere() {
  %0 = "tfl.pseudo_const"() {value = dense<0.0> : !t, tfl.tensors = [{buffer = 9, index = 0}]} : () -> !t
  %1 = "tfl.neg"(%0) {tfl.tensors = [{index = 1, is_referenced}]} : (!t) -> !t
  return
}

// An operator may update a variable tensor between two that read it.
// CHECK-LABEL: @state
// CHECK: "tfl.custom"(%1, %2)
func.func @state() {
  %0 = "tfl.pseudo_const"() {value = dense<0.0> : !t, tfl.is_variable} : () -> !t
  %1 = "tfl.neg"(%0) : (!t) -> !t
  "tfl.builtin"(%0) {code = "RNN"} : (!t) -> ()
  %2 = "tfl.neg"(%0) : (!t) -> !t
  %3 = "tfl.neg"(%0) : (!t) -> !t
  "tfl.custom"(%1, %3) {custom_code = "Use", custom_option = #tfl<const_bytes : "0x">} : (!t, !t) -> ()
  return
}
