// RUN: holm-opt --tf-remove-unused-arguments %s | FileCheck %s

!f = tensor<f32>

// CHECK-LABEL: func @main
// CHECK-NEXT: %[[R:.*]] = "tf.PartitionedCall"(%arg0)
// CHECK-NEXT: "tf.If"(%arg3, %arg0)
// CHECK-NEXT: return %[[R]], %arg1
func.func @main(%x: !f, %y: !f, %z: !f, %p: tensor<i1>) -> (!f, !f) {
  %r:2 = "tf.PartitionedCall"(%x, %y, %z) {f = @outer} : (!f, !f, !f) -> (!f, !f)
  "tf.If"(%p, %x) {then_branch = @branch, else_branch = @branch, is_stateless = true} : (tensor<i1>, !f) -> ()
  return %r#0, %r#1 : !f, !f
}

// CHECK: func private @outer(%arg0: tensor<f32>) -> tensor<f32>
func.func private @outer(%x: !f, %y: !f, %z: !f) -> (!f, !f) {
  %0 = func.call @inner(%z, %x) : (!f, !f) -> !f
  return %0, %y : !f, !f
}

// CHECK: func private @inner(%arg0: tensor<f32> {tf.kept})
func.func private @inner(%unused: !f {tf.gone}, %x: !f {tf.kept}) -> !f {
  %0 = "tf.Sin"(%x) : (!f) -> !f
  return %0 : !f
}

// CHECK: func private @branch(%arg0: tensor<f32>)
func.func private @branch(%x: !f) {
  return
}
