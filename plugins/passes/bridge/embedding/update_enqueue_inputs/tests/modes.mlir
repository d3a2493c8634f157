// RUN: holm-opt --tf-tpu-update-embedding-enqueue-op-inputs %s | FileCheck %s

!s = tensor<!tf_type.string>
!m = tensor<4x6xf32>
// CHECK: %[[TRAIN:.*]] = "tf.Const"() <{value = dense<"train">
// CHECK-NEXT: TensorBatch"(%[[TRAIN]])
// CHECK-NEXT: %[[FROZEN:.*]] = "tf.Const"() <{value = dense<"inference">
// CHECK-NEXT: TensorBatch"(%[[FROZEN]])
func.func @f(%mode: !s) {
  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%mode) {_tpu_embedding_layer = "a"} : (!s) -> ()
  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%mode) {_tpu_embedding_layer = "b"} : (!s) -> ()
  %a = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "a", config = ""} : () -> !m
  %b = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "b", config = ""} : () -> !m
  "tf.SendTPUEmbeddingGradients"(%a) {_tpu_embedding_layer = "a", config = "", operandSegmentSizes = array<i32: 1, 0>} : (!m) -> ()
  return
}
