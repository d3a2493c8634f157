// RUN: holm-opt %s --split-input-file --verify-diagnostics --tfl-to-tf --canonicalize | FileCheck %s

// 3 and 100 stand for 1 and 49.5. Their doubles are 2 and 99, which is too much.
// CHECK-LABEL: func @quantized() -> tensor<2xi8>
// CHECK-NEXT: dense<[5, 127]> : tensor<2xi8>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:1>>
func.func @quantized() -> !q {
  %0 = "tfl.pseudo_qconst"() {qtype = !q, value = dense<[3, 100]> : tensor<2xi8>} : () -> !q
  %1 = tfl.add %0, %0 {fused_activation_function = "NONE"} : !q
  return %1 : !q
}

// CHECK-LABEL: func @per_axis
// CHECK-NEXT: dense<{{\[\[}}1.000000e+00, 2.000000e+00], [3.000000e+01, 4.000000e+01]]>
!rows = tensor<2x2x!quant.uniform<i8:f32:0, {1.0, 10.0}>>
func.func @per_axis() -> tensor<2x2xf32> {
  %0 = "tfl.pseudo_qconst"() {qtype = !rows, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> !rows
  %1 = "tfl.dequantize"(%0) : (!rows) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @dense
// CHECK-NEXT: dense<{{\[\[}}5.000000e+00, 0.000000e+00]]>
func.func @dense() -> tensor<1x2xf32> {
  %x = "tfl.pseudo_const"() {value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %w = "tfl.pseudo_const"() {value = dense<[[1.0, 2.0], [3.0, -4.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2xf32>, tensor<2x2xf32>, none) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----

// CHECK-LABEL: func @once
// CHECK: %[[FLAG:.*]] = "tf.VarHandleOp"
// CHECK: "tf.VarIsInitializedOp"(%[[FLAG]])
// CHECK: "tf.IfRegion"
// CHECK: call @start
// CHECK-NEXT: "tf.AssignVariableOp"(%[[FLAG]]
func.func @once() {
  "tfl.call_once"() {session_init_function = "start"} : () -> ()
  return
}
func.func private @start() {
  "tf.Start"() : () -> ()
  return
}

// -----

func.func @options(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@+1 {{has no counterpart}}
  %0 = "tfl.custom"(%x) {custom_code = "FlexLeakyRelu", custom_option = #tfl<const_bytes : "0x00">} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @escapes(%x: tensor<f32>) -> !tfl.control {
  // expected-error@+1 {{gives its control to something other than a later control node}}
  %0, %done = tfl.control_node controls "tfl.abs"(%x) : (tensor<f32>) -> tensor<f32>
  return %done : !tfl.control
}

// -----

func.func @ill_typed(%x: tensor<f32>) {
  // expected-error@+1 {{would be a 'tf.ReadVariableOp' that has tensor<f32> as operand #0}}
  %0 = "tfl.read_variable"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @stray_yield() {
  // expected-error@+1 {{is in no loop, branch or control node}}
  "tfl.yield"() : () -> ()
}
