// RUN: holm-opt --tf-decompose-reduce-dataset %s | FileCheck %s

!f = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!list = tensor<!tf_type.variant>
!m = tensor<4x6xf32>
// CHECK: %[[IT:.*]] = "tf.AnonymousIteratorV3"() <{output_shapes = [#tf_type.shape<4x6>], output_types = [f32]}>
// CHECK: %[[LOOP:.*]]:3 = "tf.WhileRegion"(%{{.*}}, %arg1, %arg2)
// CHECK: "tf.IteratorGetNextAsOptional"(%[[IT]])
// CHECK: %[[X:.*]] = "tf.OptionalGetValue"
// CHECK-NEXT: call @step(%arg4, %[[X]], %arg5) {_xla_compile_device_type = "TPU"}
// CHECK: return %[[LOOP]]#1
func.func @f(%data: !list, %start: !f, %v: !v) -> !f {
  %r = "tf.ReduceDataset"(%data, %start, %v) {f = @step, Tstate = [f32], Targuments = [!tf_type.resource], output_types = [f32], output_shapes = [#tf_type.shape<>], _xla_compile_device_type = "TPU"} : (!list, !f, !v) -> !f
  return %r : !f
}
func.func private @step(%sum: !f, %x: !m, %v: !v) -> !f {
  return %sum : !f
}
