// RUN: holm-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func @wraps
// CHECK-NEXT{LITERAL}: dense<[-128, 127]>
// CHECK-NEXT: return
func.func @wraps() -> tensor<2xi8> {
  %a = "tf.Const"() {value = dense<[127, -128]> : tensor<2xi8>} : () -> tensor<2xi8>
  %b = "tf.Const"() {value = dense<[1, -1]> : tensor<2xi8>} : () -> tensor<2xi8>
  %r = "tf.AddV2"(%a, %b) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: func @floors
// CHECK-NEXT{LITERAL}: dense<[-4, -4, -128]>
// CHECK-NEXT: return
func.func @floors() -> tensor<3xi8> {
  %a = "tf.Const"() {value = dense<[-7, 7, -128]> : tensor<3xi8>} : () -> tensor<3xi8>
  %b = "tf.Const"() {value = dense<[2, -2, -1]> : tensor<3xi8>} : () -> tensor<3xi8>
  %r = "tf.FloorDiv"(%a, %b) : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// CHECK-LABEL: func @unsigned
// CHECK-NEXT{LITERAL}: dense<9223372036854775807>
// CHECK-NEXT: return
func.func @unsigned() -> tensor<ui64> {
  %a = "tf.Const"() {value = dense<18446744073709551615> : tensor<ui64>} : () -> tensor<ui64>
  %b = "tf.Const"() {value = dense<2> : tensor<ui64>} : () -> tensor<ui64>
  %r = "tf.Div"(%a, %b) : (tensor<ui64>, tensor<ui64>) -> tensor<ui64>
  return %r : tensor<ui64>
}

// CHECK-LABEL: func @shifts_at_most_the_width
// CHECK-NEXT{LITERAL}: dense<[1, -128]>
// CHECK-NEXT: return
func.func @shifts_at_most_the_width() -> tensor<2xi8> {
  %a = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  %b = "tf.Const"() {value = dense<[-1, 70]> : tensor<2xi8>} : () -> tensor<2xi8>
  %r = "tf.LeftShift"(%a, %b) : (tensor<i8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: func @half_ties_to_even
// CHECK-NEXT{LITERAL}: dense<[2.048000e+03, 2.052000e+03]>
// CHECK-NEXT: return
func.func @half_ties_to_even() -> tensor<2xf16> {
  %a = "tf.Const"() {value = dense<[2048.0, 2050.0]> : tensor<2xf16>} : () -> tensor<2xf16>
  %b = "tf.Const"() {value = dense<1.0> : tensor<f16>} : () -> tensor<f16>
  %r = "tf.AddV2"(%a, %b) : (tensor<2xf16>, tensor<f16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// CHECK-LABEL: func @bfloat_ties_to_even
// CHECK-NEXT{LITERAL}: dense<[2.560000e+02, 2.600000e+02]>
// CHECK-NEXT: return
func.func @bfloat_ties_to_even() -> tensor<2xbf16> {
  %a = "tf.Const"() {value = dense<[256.0, 258.0]> : tensor<2xbf16>} : () -> tensor<2xbf16>
  %b = "tf.Const"() {value = dense<1.0> : tensor<bf16>} : () -> tensor<bf16>
  %r = "tf.AddV2"(%a, %b) : (tensor<2xbf16>, tensor<bf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// CHECK-LABEL: func @subnormals_flush
// CHECK-NEXT{LITERAL}: dense<-0.000000e+00>
// CHECK-NEXT: return
func.func @subnormals_flush() -> tensor<f32> {
  %a = "tf.Const"() {value = dense<-1.0e-30> : tensor<f32>} : () -> tensor<f32>
  %b = "tf.Const"() {value = dense<1.0e-10> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Mul"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @quotient_is_rounded_first
// CHECK-NEXT{LITERAL}: dense<1.000000e+01>
// CHECK-NEXT: return
func.func @quotient_is_rounded_first() -> tensor<f32> {
  %a = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %b = "tf.Const"() {value = dense<0.1> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.FloorDiv"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @nan_is_unequal
// CHECK-NEXT{LITERAL}: dense<[true, false]>
// CHECK-NEXT: return
func.func @nan_is_unequal() -> tensor<2xi1> {
  %a = "tf.Const"() {value = dense<[0x7FC00000, -0.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %b = "tf.Const"() {value = dense<[0x7FC00000, 0.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %r = "tf.NotEqual"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: func @rounds_once
// CHECK-NEXT{LITERAL}: dense<9.007200e+15>
// CHECK-NEXT: return
func.func @rounds_once() -> tensor<f32> {
  %a = "tf.Const"() {value = dense<9007199791611905> : tensor<i64>} : () -> tensor<i64>
  %r = "tf.Cast"(%a) : (tensor<i64>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @integer_mean
// CHECK-NEXT{LITERAL}: dense<[-1, 3]>
// CHECK-NEXT: return
func.func @integer_mean() -> tensor<2xi32> {
  %a = "tf.Const"() {value = dense<[[-1, -2], [3, 4]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %b = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Mean"(%a, %b) : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @empty_maximum
// CHECK-NEXT{LITERAL}: dense<0xFF800000>
// CHECK-NEXT: return
func.func @empty_maximum() -> tensor<f32> {
  %a = "tf.Const"() {value = dense<> : tensor<0xf32>} : () -> tensor<0xf32>
  %b = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Max"(%a, %b) : (tensor<0xf32>, tensor<i32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @scan
// CHECK-NEXT{LITERAL}: dense<[5, 3, 0]>
// CHECK-NEXT: return
func.func @scan() -> tensor<3xi32> {
  %a = "tf.Const"() {value = dense<[1, 2, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %b = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Cumsum"(%a, %b) {exclusive = true, reverse = true} : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func @product
// CHECK-NEXT{LITERAL}: dense<[[2.100000e+01], [4.300000e+01]]>
// CHECK-NEXT: return
func.func @product() -> tensor<2x1xf32> {
  %a = "tf.Const"() {value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %b = "tf.Const"() {value = dense<[[1.0, 10.0]]> : tensor<1x2xf32>} : () -> tensor<1x2xf32>
  %r = "tf.MatMul"(%a, %b) {transpose_b = true} : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// CHECK-LABEL: func @window
// CHECK-NEXT{LITERAL}: dense<[[[[2.100000e+01], [3.000000e+00]]]]>
// CHECK-NEXT: return
func.func @window() -> tensor<1x1x2x1xf32> {
  %a = "tf.Const"() {value = dense<[[[[1.0], [2.0], [3.0]]]]> : tensor<1x1x3x1xf32>} : () -> tensor<1x1x3x1xf32>
  %b = "tf.Const"() {value = dense<[[[[1.0]], [[10.0]]]]> : tensor<1x2x1x1xf32>} : () -> tensor<1x2x1x1xf32>
  %r = "tf.Conv2D"(%a, %b) {padding = "SAME", strides = [1, 1, 2, 1]} : (tensor<1x1x3x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x1x2x1xf32>
  return %r : tensor<1x1x2x1xf32>
}
