// RUN: holm-opt --tf-replica-id-to-device-ordinal %s | FileCheck %s

!s = tensor<!tf_type.string>
// CHECK: device_ordinal = 1
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @f(%mode: !s) {
    "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%mode) {_xla_replica_id = 3, device_ordinal = -1} : (!s) -> ()
    return
  }
}
