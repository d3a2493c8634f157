// RUN: holm-opt --tf-tpu-host-computation-expansion %s | FileCheck %s
// RUN: holm-opt --tf-tpu-host-computation-expansion --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!i = tensor<i32>
// CHECK: "tf.Cast"(%arg0) {_xla_outside_compilation = ""}
// CHECK-NEXT: "tf.Identity"(%arg0) :
// WHY: runs on the host, where its input and all its users are
func.func @f(%x: !i) {
  "tf_device.cluster"() ({
    %host_only = "tf.Cast"(%x) : (!i) -> !f
    %shared = "tf.Identity"(%x) : (!i) -> !i
    "tf.Log1"(%host_only, %shared) {_xla_outside_compilation = "0"} : (!f, !i) -> ()
    "tf.Step"(%shared) : (!i) -> ()
    tf_device.return
  }) : () -> ()
  return
}
