// RUN: holm-opt %s --fold-batch-norms | FileCheck %s

!x = tensor<1x4x4x2xf32>
!v = tensor<2xf32>

// The factors are 4 / 2 and 9 / 3.
// CHECK-LABEL: @fused
// CHECK: %[[W:.*]] = "tf.Const"{{.*}}[2.000000e+00, 6.000000e+00], [6.000000e+00, 1.200000e+01]
// CHECK: %[[C:.*]] = "tf.Conv2D"(%arg0, %[[W]])
// CHECK: %[[B:.*]] = "tf.Const"{{.*}}[8.000000e+00, 1.400000e+01]
// CHECK: %[[R:.*]] = "tf.BiasAdd"(%[[C]], %[[B]])
// CHECK-NEXT: return %[[R]]
func.func @fused(%x: !x) -> !x {
  %w = "tf.Const"() {value = dense<[[[[1., 2.], [3., 4.]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %variance = "tf.Const"() {value = dense<[4., 9.]> : !v} : () -> !v
  %beta = "tf.Const"() {value = dense<[10., 20.]> : !v} : () -> !v
  %mean = "tf.Const"() {value = dense<[1., 2.]> : !v} : () -> !v
  %c = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!x, tensor<1x1x2x2xf32>) -> !x
  %n:5 = "tf.FusedBatchNorm"(%c, %variance, %beta, %mean, %variance) {epsilon = 0.0 : f32, is_training = false} : (!x, !v, !v, !v, !v) -> (!x, !v, !v, !v, !v)
  return %n#0 : !x
}

// CHECK-LABEL: @transposed
// CHECK: "tf.Const"{{.*}}[2.000000e+00, 4.000000e+00], [9.000000e+00, 1.200000e+01]
// CHECK: "tf.MatMul"
// CHECK: "tf.Const"{{.*}}[2.000000e+00, 6.000000e+00]
// CHECK-NEXT: "tf.BiasAdd"
// CHECK-NEXT: return
func.func @transposed(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = "tf.Const"() {value = dense<[[1., 2.], [3., 4.]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %k = "tf.Const"() {value = dense<[2., 3.]> : !v} : () -> !v
  %0 = "tf.MatMul"(%x, %w) {transpose_b = true} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.AddV2"(%0, %k) : (tensor<2x2xf32>, !v) -> tensor<2x2xf32>
  %2 = "tf.Mul"(%k, %1) : (!v, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = "tf.Sub"(%2, %k) : (tensor<2x2xf32>, !v) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// One scales rows, and the product of the other has a second use.
// CHECK-LABEL: @unfit
// CHECK-COUNT-2: "tf.Mul"
func.func @unfit(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %w = "tf.Const"() {value = dense<[[1., 2.], [3., 4.]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %rows = "tf.Const"() {value = dense<[[2.], [3.]]> : tensor<2x1xf32>} : () -> tensor<2x1xf32>
  %k = "tf.Const"() {value = dense<[2., 3.]> : !v} : () -> !v
  %0 = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.Mul"(%0, %rows) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %2 = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = "tf.Mul"(%2, %k) : (tensor<2x2xf32>, !v) -> tensor<2x2xf32>
  return %1, %2, %3 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}

// Four weights of a row are multiplied at once, and the fifth alone.
// CHECK-LABEL: @wide
// CHECK: "tf.Const"{{.*}}[2.000000e+00, 6.000000e+00, 1.200000e+01, 2.000000e+01, 3.000000e+01], [-2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+01, 1.800000e+01]
// CHECK-NEXT: "tf.MatMul"
// CHECK-NEXT: return
func.func @wide(%x: tensor<1x2xf32>) -> tensor<1x5xf32> {
  %w = "tf.Const"() {value = dense<[[1., 2., 3., 4., 5.], [-1., 0., 1., 2., 3.]]> : tensor<2x5xf32>} : () -> tensor<2x5xf32>
  %k = "tf.Const"() {value = dense<[2., 3., 4., 5., 6.]> : tensor<5xf32>} : () -> tensor<5xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x5xf32>) -> tensor<1x5xf32>
  %1 = "tf.Mul"(%0, %k) : (tensor<1x5xf32>, tensor<5xf32>) -> tensor<1x5xf32>
  return %1 : tensor<1x5xf32>
}

// A weight would be infinite: one among four, and then the fifth.
// CHECK-LABEL: @overflowing
// CHECK-COUNT-2: "tf.Mul"
func.func @overflowing(%x: tensor<1x1xf32>) -> (tensor<1x5xf32>, tensor<1x5xf32>) {
  %v = "tf.Const"() {value = dense<[[1., 2., 3.e38, 4., 5.]]> : tensor<1x5xf32>} : () -> tensor<1x5xf32>
  %w = "tf.Const"() {value = dense<[[1., 2., 3., 4., 3.e38]]> : tensor<1x5xf32>} : () -> tensor<1x5xf32>
  %k = "tf.Const"() {value = dense<[2., 3., 4., 5., 6.]> : tensor<5xf32>} : () -> tensor<5xf32>
  %0 = "tf.MatMul"(%x, %v) : (tensor<1x1xf32>, tensor<1x5xf32>) -> tensor<1x5xf32>
  %1 = "tf.Mul"(%0, %k) : (tensor<1x5xf32>, tensor<5xf32>) -> tensor<1x5xf32>
  %2 = "tf.MatMul"(%x, %w) : (tensor<1x1xf32>, tensor<1x5xf32>) -> tensor<1x5xf32>
  %3 = "tf.Mul"(%2, %k) : (tensor<1x5xf32>, tensor<5xf32>) -> tensor<1x5xf32>
  return %1, %3 : tensor<1x5xf32>, tensor<1x5xf32>
}
