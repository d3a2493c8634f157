// RUN: holm-opt --tf-set-devices=devices=2 %s | FileCheck %s
// RUN: holm-opt --tf-set-devices=devices=/job:a/replica:0/task:1/device:TPU:3 %s | FileCheck %s --check-prefix=LIST
// RUN: not holm-opt --tf-set-devices=devices=0 %s 2>&1 | FileCheck %s --check-prefix=BAD

// CHECK: tf.devices = ["{{[^"]*}}CPU:0", "{{[^"]*}}TPU_SYSTEM:0", "{{[^"]*}}TPU:0", "{{[^"]*}}TPU:1"]
// LIST: tf.devices = ["/job:a/replica:0/task:1/device:TPU:3"]
// BAD: 'devices' takes a number of cores
module {
}
