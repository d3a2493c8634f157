// RUN: holm-opt --tf-extract-outside-compilation %s | FileCheck %s
// RUN: holm-opt --tf-extract-outside-compilation --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!i = tensor<i32>
!b = tensor<i1>
!s = tensor<!tf_type.string>
module attributes {tf.versions = {producer = 1 : i32}, tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  // The host mirrors the case, and the cluster also returns a value from outside.
  // CHECK-LABEL: func @branches
  // CHECK: %[[INDEX:.*]] = "tf._XlaRecvAtHost"{{.*}}key = "host_compute_channel_1_args"
  // CHECK-NEXT: "tf.CaseRegion"(%[[INDEX]])
  // CHECK-NEXT: %[[GOT:.*]] = "tf._XlaRecvAtHost"{{.*}}key = "host_compute_channel_0_args"
  // CHECK-NEXT: %[[SUM:.*]] = "tf.AddV2"(%[[GOT]], %arg0) :
  // CHECK-NEXT: "tf._XlaSendFromHost"(%[[SUM]],
  // CHECK: "tf_device.cluster"
  // CHECK: "tf.CaseRegion"(%{{.*}}) <{is_stateless = false}>
  // CHECK-NEXT: %[[BACK:.*]] = "tf._XlaHostComputeMlir"
  // CHECK-NEXT: "tf.Yield"(%[[BACK]])
  // WHY: 'tf.AddV2' runs on the host beside its program, which sends it 1 and waits for 1 values
  func.func @branches(%x: !f) -> (!f, !f) {
    %r:2 = "tf_device.cluster"() ({
      %y = "tf.Exp"(%x) : (!f) -> !f
      %index = "tf.Cast"(%y) : (!f) -> !i
      %z = "tf.CaseRegion"(%index) ({
        %sum = "tf.AddV2"(%y, %x) {_xla_outside_compilation = "0"} : (!f, !f) -> !f
        "tf.Yield"(%sum) : (!f) -> ()
      }, {
        "tf.Yield"(%y) : (!f) -> ()
      }) {is_stateless = true} : (!i) -> !f
      tf_device.return %z, %x : !f, !f
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> (!f, !f)
    return %r#0, %r#1 : !f, !f
  }

  // CHECK-LABEL: func @loop
  // CHECK: %[[CORE:.*]] = "tf._TPUDeviceOrdinalPlaceholder"
  // CHECK-NEXT: "tf.WhileRegion"()
  // CHECK-NEXT: "tf._XlaRecvAtHostV2"(%{{.*}}, %[[CORE]]) {{.*}}"while_condition_channel_0"
  // CHECK: "tf.AsString"
  // CHECK-NEXT: "tf.Assert"
  // CHECK: "tf.XlaSendToHost"(%arg0) <{key = "while_condition_channel_0"}>
  func.func @loop(%more: !b, %x: !f) {
    tf_device.replicate {n = 2 : i32} {
      "tf_device.cluster"() ({
        %last = "tf.WhileRegion"(%x) ({
        ^bb0(%y: !f):
          "tf.Yield"(%more) : (!b) -> ()
        }, {
        ^bb0(%y: !f):
          %text = "tf.AsString"(%y) {_xla_outside_compilation = "0"} : (!f) -> !s
          "tf.Assert"(%more, %text) : (!b, !s) -> ()
          "tf.Yield"(%y) : (!f) -> ()
        }) {is_stateless = false} : (!f) -> !f
        tf_device.return
      }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
    }
    return
  }
}
