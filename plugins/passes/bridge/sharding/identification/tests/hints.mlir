// RUN: holm-opt --tf-tpu-sharding-identification %s | FileCheck %s
// RUN: holm-opt --tf-tpu-sharding-identification --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!m = tensor<4x6xf32>
// The scalar is broadcast, and the second result shares its argument's memory.
// CHECK: input_sharding_configuration = ["{devices=[2,1]0,1}", ""]
// CHECK-SAME: output_sharding_configuration = ["", "{devices=[2,1]0,1}"], use_spmd_for_xla_partitioning = true
// CHECK: input_sharding_configuration = ["\08\01\1A\01\01\22\01\00"]
// CHECK-SAME: use_spmd_for_xla_partitioning = false
// WHY: runs without SPMD and ignores its ops' shardings: a value is on one core
func.func @f(%x: !m, %k: !f) {
  %r:2 = "tf_device.cluster_func"(%x, %k) {func = @tiled, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true} : (!m, !f) -> (!f, !m)
  "tf_device.cluster_func"(%k) {func = @on_one_core, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true} : (!f) -> ()
  return
}
func.func private @tiled(%x: !m {tf.aliasing_output = 1}, %k: !f) -> (!f, !m) {
  %scaled = "tf.Mul"(%x, %k) : (!m, !f) -> !m
  %cut = "tf.XlaSharding"(%scaled) {_XlaSharding = "{devices=[2,1]0,1}"} : (!m) -> !m
  %new = "tf.Update"(%cut) : (!m) -> !m
  return %k, %new : !f, !m
}
func.func private @on_one_core(%k: !f) {
  "tf.Use"(%k) {device = "/device:TPU_REPLICATED_CORE:1"} : (!f) -> ()
  return
}
