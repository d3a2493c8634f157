// RUN: holm-opt %s --tf-fused-kernel-matcher | FileCheck %s

!m = tensor<2x2xf32>
// CHECK: "tf._FusedMatMul"(%arg0, %arg0, %arg1) {{.*}}fused_ops = ["BiasAdd", "Relu6"], transpose_a = true
// CHECK-NEXT: "tf.MatMul"{{.*}}GPU
func.func @main(%x: !m, %b: tensor<2xf32>) -> (!m, !m) {
  %0 = "tf.MatMul"(%x, %x) {transpose_a = true} : (!m, !m) -> !m
  %1 = "tf.BiasAdd"(%0, %b) : (!m, tensor<2xf32>) -> !m
  %2 = "tf.Relu6"(%1) : (!m) -> !m
  %3 = "tf.MatMul"(%x, %x) {device = "/GPU:0"} : (!m, !m) -> !m
  %4 = "tf.BiasAdd"(%3, %b) {device = "/GPU:0"} : (!m, tensor<2xf32>) -> !m
  return %2, %4 : !m, !m
}
