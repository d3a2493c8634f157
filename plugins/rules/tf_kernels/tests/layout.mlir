// RUN: holm-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func @transposed
// CHECK-NEXT{LITERAL}: dense<[[1, 4], [2, 5], [3, 6]]>
// CHECK-NEXT: return
func.func @transposed() -> tensor<3x2xi32> {
  %a = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %b = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Transpose"(%a, %b) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: func @backwards
// CHECK-NEXT{LITERAL}: dense<[6, 4]>
// CHECK-NEXT: return
func.func @backwards() -> tensor<2xi32> {
  %a = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %b = "tf.Const"() {value = dense<[1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %d = "tf.Const"() {value = dense<[1, -2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.StridedSlice"(%a, %b, %c, %d) {end_mask = 2 : i64, shrink_axis_mask = 1 : i64} : (tensor<2x3xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @mirrored
// CHECK-NEXT{LITERAL}: dense<[[3, 2, 1, 2, 3], [6, 5, 4, 5, 6], [3, 2, 1, 2, 3]]>
// CHECK-NEXT: return
func.func @mirrored() -> tensor<3x5xi32> {
  %a = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %b = "tf.Const"() {value = dense<[[0, 1], [2, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %r = "tf.MirrorPad"(%a, %b) {mode = "REFLECT"} : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}

// CHECK-LABEL: func @gathered
// CHECK-NEXT{LITERAL}: dense<[[3], [4]]>
// CHECK-NEXT: return
func.func @gathered() -> tensor<2x1xi32> {
  %a = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %b = "tf.Const"() {value = dense<[[2], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %c = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.GatherV2"(%a, %b, %c) {batch_dims = 1 : i64} : (tensor<2x3xi32>, tensor<2x1xi32>, tensor<i32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}

// CHECK-LABEL: func @scattered
// CHECK-NEXT{LITERAL}: dense<[0, 7, 0]>
// CHECK-NEXT: return
func.func @scattered() -> tensor<3xi32> {
  %a = "tf.Const"() {value = dense<[[1], [1]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %b = "tf.Const"() {value = dense<[3, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.ScatterNd"(%a, %b, %c) : (tensor<2x1xi32>, tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func @strings
// CHECK-NEXT{LITERAL}: dense<["a", "b", "c"]>
// CHECK-NEXT: return
func.func @strings() -> tensor<3x!tf_type.string> {
  %a = "tf.Const"() {value = dense<["a"]> : tensor<1x!tf_type.string>} : () -> tensor<1x!tf_type.string>
  %b = "tf.Const"() {value = dense<["b", "c"]> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ConcatV2"(%a, %b, %c) : (tensor<1x!tf_type.string>, tensor<2x!tf_type.string>, tensor<i32>) -> tensor<3x!tf_type.string>
  return %r : tensor<3x!tf_type.string>
}
