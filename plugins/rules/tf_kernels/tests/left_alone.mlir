// RUN: holm-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func @by_zero
// CHECK: "tf.Div"
func.func @by_zero() -> tensor<2xi32> {
  %a = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %b = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Div"(%a, %b) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @negative_power
// CHECK: "tf.Pow"
func.func @negative_power() -> tensor<i32> {
  %a = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %b = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Pow"(%a, %b) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func @out_of_range
// CHECK: "tf.GatherV2"
func.func @out_of_range() -> tensor<3xi32> {
  %a = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %b = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.GatherV2"(%a, %b, %c) : (tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// The result depends on the processor.
// CHECK-LABEL: func @too_large_an_integer
// CHECK: "tf.Cast"
func.func @too_large_an_integer() -> tensor<i32> {
  %a = "tf.Const"() {value = dense<3.0e9> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Cast"(%a) : (tensor<f32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func @nan_has_no_place
// CHECK: "tf.ArgMax"
func.func @nan_has_no_place() -> tensor<i64> {
  %a = "tf.Const"() {value = dense<[1.0, 0x7FC00000]> : tensor<2xf32>} : () -> tensor<2xf32>
  %b = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ArgMax"(%a, %b) : (tensor<2xf32>, tensor<i32>) -> tensor<i64>
  return %r : tensor<i64>
}

// CHECK-LABEL: func @axis_is_no_scalar
// CHECK: "tf.ArgMin"
func.func @axis_is_no_scalar() -> tensor<*xi64> {
  %a = "tf.Const"() {value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %b = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.ArgMin"(%a, %b) : (tensor<2xf32>, tensor<1xi32>) -> tensor<*xi64>
  return %r : tensor<*xi64>
}

// TensorFlow's kernel gives 0.
// CHECK-LABEL: func @rounded_integer
// CHECK: "tf.Round"
func.func @rounded_integer() -> tensor<i32> {
  %a = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Round"(%a) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func @unequal_strides
// CHECK: "tf.DepthwiseConv2dNative"
func.func @unequal_strides() -> tensor<1x1x2x1xf32> {
  %a = "tf.Const"() {value = dense<1.0> : tensor<1x2x2x1xf32>} : () -> tensor<1x2x2x1xf32>
  %b = "tf.Const"() {value = dense<1.0> : tensor<1x1x1x1xf32>} : () -> tensor<1x1x1x1xf32>
  %r = "tf.DepthwiseConv2dNative"(%a, %b) {padding = "SAME", strides = [1, 2, 1, 1]} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x2x1xf32>
  return %r : tensor<1x1x2x1xf32>
}

// CHECK-LABEL: func @would_grow
// CHECK: "tf.Range"
func.func @would_grow() -> tensor<100000xi32> {
  %a = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %b = "tf.Const"() {value = dense<100000> : tensor<i32>} : () -> tensor<i32>
  %c = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Range"(%a, %b, %c) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<100000xi32>
  return %r : tensor<100000xi32>
}

// CHECK-LABEL: func @would_take_for_ever
// CHECK: "tf.Sum"
func.func @would_take_for_ever() -> tensor<f32> {
  %a = "tf.Const"() {value = dense<1.0> : tensor<1000000x1000000xf32>} : () -> tensor<1000000x1000000xf32>
  %b = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Sum"(%a, %b) : (tensor<1000000x1000000xf32>, tensor<2xi32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @stays_a_splat
// CHECK-NEXT{LITERAL}: dense<6.000000e+00>
// CHECK-NEXT: return
func.func @stays_a_splat() -> tensor<1000000x1000000xf32> {
  %a = "tf.Const"() {value = dense<3.0> : tensor<1000000x1000000xf32>} : () -> tensor<1000000x1000000xf32>
  %b = "tf.Const"() {value = dense<2.0> : tensor<1000000xf32>} : () -> tensor<1000000xf32>
  %r = "tf.Mul"(%a, %b) : (tensor<1000000x1000000xf32>, tensor<1000000xf32>) -> tensor<1000000x1000000xf32>
  return %r : tensor<1000000x1000000xf32>
}
