// RUN: holm-opt --tf-tpu-annotate-dynamic-shape-inputs %s | FileCheck %s

!m = tensor<4x6xf32>
// CHECK: "tf_device.cluster_func"(%arg0, %arg0) <{func = @g}> {_dynamic_arg_index = [1 : i32]}
// CHECK: @g(%arg0: tensor<4x6xf32>, %arg1: tensor<?x6xf32, #mhlo.type_extensions<bounds = [4, ?]>>)
func.func @f(%x: !m) {
  %rows = "tf.TPUAnnotateTensorsWithDynamicShape"(%x) : (!m) -> !m
  "tf_device.cluster_func"(%x, %rows) {func = @g} : (!m, !m) -> ()
  return
}
func.func private @g(%fixed: !m, %rows: !m) {
  return
}
