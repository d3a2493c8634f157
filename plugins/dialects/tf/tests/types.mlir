// RUN: holm-opt --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @elements
func.func @elements(%i: tensor<i32>, %f: tensor<f32>) {
  // expected-warning @below {{has tensor<i32> as operand #0 and tensor<f32> as operand #1}}
  %0 = "tf.AddV2"(%i, %f) : (tensor<i32>, tensor<f32>) -> tensor<!tf_type.string>
  %1 = "tf.Erf"(%f) : (tensor<f32>) -> tensor<f32>
  // expected-warning @below {{but needs elements of f32, f64, bf16 or f16}}
  %2 = "tf.Erf"(%i) : (tensor<i32>) -> tensor<i32>
  %3 = "tf.Unheard"(%i, %f) : (tensor<i32>, tensor<f32>) -> tensor<i1>
  return
}

// -----

// An op that differs from a well-typed one only in an attribute or a constant.
!m = tensor<2x3xf32>
func.func @alike(%m: !m) {
  %0 = "tf.MatMul"(%m, %m) {transpose_a = true} : (!m, !m) -> tensor<3x3xf32>
  // expected-warning @below {{has tensor<3x3xf32> as result #0, but its operands make that a tensor<2x2xf32>}}
  %1 = "tf.MatMul"(%m, %m) {transpose_b = true} : (!m, !m) -> tensor<3x3xf32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %two = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.Sum"(%m, %one) : (!m, tensor<i32>) -> tensor<?xf32>
  // expected-warning @below {{has the axis 2}}
  %3 = "tf.Sum"(%m, %two) : (!m, tensor<i32>) -> tensor<?xf32>
  // expected-warning @below {{needs 'N' to be at least 2, not 1}}
  %4 = "tf.ConcatV2"(%m, %one) : (!m, tensor<i32>) -> !m
  return
}

// -----

!v = tensor<5xi32>
func.func @lints(%v: !v, %q: tensor<4x!tf_type.qint8>, %scales: tensor<4xf32>, %zero: tensor<i32>, %f: tensor<f32>) {
  // expected-warning @below {{makes 6 elements of 5}}
  %0 = "tf.Reshape"(%v, %v) : (!v, !v) -> tensor<1x1x1x2x3xi32>
  // expected-warning @below {{needs a 'num_bits' from 2 to 16}}
  %1 = "tf.FakeQuantWithMinMaxArgs"(%f) {num_bits = 17} : (tensor<f32>) -> tensor<f32>
  // expected-warning @below {{needs operand #2 to have rank 1}}
  %2 = "tf.UniformDequantize"(%q, %scales, %zero) {quantization_axis = 0, quantization_min_val = -9, quantization_max_val = 9} : (tensor<4x!tf_type.qint8>, tensor<4xf32>, tensor<i32>) -> tensor<4xf32>
  // expected-warning @below {{with a function @host_func}}
  "tf._XlaHostComputeMlir"() {send_key = "a", recv_key = "b", host_mlir_module = "module {}"} : () -> ()
  "tf._XlaHostComputeMlir"() {send_key = "a", recv_key = "b", host_mlir_module = "func.func @host_func() { return }"} : () -> ()
  return
}

// -----

func.func @root_cause(%f: tensor<f32>) -> tensor<i1> {
  // expected-error @below {{has tensor<f32> as result #0, but needs elements of i1}}
  %0 = "tf.Less"(%f, %f) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
