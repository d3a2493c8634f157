// RUN: holm-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func @transposes
// CHECK-NEXT: return %arg0
func.func @transposes(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = "tf.Const"() {value = dense<[1, 2, 0]> : tensor<3xi32>} : () -> tensor<3xi32>
  %back = "tf.Const"() {value = dense<[2, 0, 1]> : tensor<3xi64>} : () -> tensor<3xi64>
  %0 = "tf.Transpose"(%x, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %1 = "tf.Transpose"(%0, %back) : (tensor<3x4x2xf32>, tensor<3xi64>) -> tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// Only one of the tiles can go, since nothing else has the size 3.
// CHECK-LABEL: func @tiles
// CHECK: %[[T:.*]] = "tf.Tile"(%arg1
// CHECK-NEXT: "tf.Sub"(%arg0, %[[T]])
func.func @tiles(%x: tensor<1xf32>, %y: tensor<1xf32>) -> tensor<3xf32> {
  %n = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Tile"(%x, %n) : (tensor<1xf32>, tensor<1xi32>) -> tensor<3xf32>
  %1 = "tf.Tile"(%y, %n) : (tensor<1xf32>, tensor<1xi32>) -> tensor<3xf32>
  %2 = "tf.Sub"(%0, %1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// CHECK-LABEL: func @too_large_a_size
// CHECK-NEXT: "tf.Size"
func.func @too_large_a_size(%x: tensor<65536x65536xf32>) -> tensor<i32> {
  %0 = "tf.Size"(%x) : (tensor<65536x65536xf32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// The first version fails on these batches, and the second would not.
// CHECK-LABEL: func @batches
// CHECK-NEXT: "tf.BatchMatMul"
func.func @batches(%x: tensor<?x2x2xf32>, %y: tensor<3x2x2xf32>) -> tensor<3x2x2xf32> {
  %0 = "tf.BatchMatMul"(%x, %y) : (tensor<?x2x2xf32>, tensor<3x2x2xf32>) -> tensor<3x2x2xf32>
  return %0 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func @unpacked
// CHECK-NEXT: %[[ALL:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: %[[EACH:.*]]:2 = "tf.Unpack"(%[[ALL]])
// CHECK-NEXT: return %[[EACH]]#0, %[[EACH]]#1
func.func @unpacked(%x: tensor<2xf32>) -> (tensor<f32>, tensor<f32>) {
  %each:2 = "tf.Unpack"(%x) : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>)
  %0 = "tf.Neg"(%each#0) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%each#1) : (tensor<f32>) -> tensor<f32>
  return %0, %1 : tensor<f32>, tensor<f32>
}
