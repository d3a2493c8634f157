// RUN: holm-opt %s --strip-debug-ops | FileCheck %s --implicit-check-not=tf.Print --check-prefixes=CHECK,KEPT
// RUN: holm-opt %s --strip-debug-ops=assertions | FileCheck %s --implicit-check-not=tf.

// KEPT: "tf.Assert"
// CHECK: return %arg0
func.func @main(%x: tensor<f32>, %ok: tensor<i1>, %text: tensor<!tf_type.string>) -> tensor<f32> {
  "tf.PrintV2"(%text) : (tensor<!tf_type.string>) -> ()
  "tf.Assert"(%ok, %text) : (tensor<i1>, tensor<!tf_type.string>) -> ()
  %0 = "tf.Print"(%x, %text) : (tensor<f32>, tensor<!tf_type.string>) -> tensor<f32>
  return %0 : tensor<f32>
}
