// RUN: holm-opt --tf-rewrite-tpu-embedding-ops %s | FileCheck %s

!f = tensor<f32>
!m = tensor<4x6xf32>
// CHECK: %[[DATA:.*]] = "tf.XlaRecvTPUEmbeddingDeduplicationData"() <{config = "k"}>
// CHECK-NEXT: %[[A:.*]] = "tf.XlaRecvTPUEmbeddingActivations"(%[[DATA]])
// CHECK-NEXT: "tf.XlaSendTPUEmbeddingGradients"(%[[A]], %arg0, %[[DATA]]) <{config = "k", operandSegmentSizes = array<i32: 1, 1, 1>}>
func.func @f(%rate: !f) {
  %a = "tf.RecvTPUEmbeddingActivations"() {config = "k"} : () -> !m
  "tf.SendTPUEmbeddingGradients"(%a, %rate) {config = "k", operandSegmentSizes = array<i32: 1, 1>} : (!m, !f) -> ()
  return
}
