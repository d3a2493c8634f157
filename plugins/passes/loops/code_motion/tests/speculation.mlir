// The loop may have no round, so only what cannot fail goes before it.
// RUN: holm-opt --loop-invariant-code-motion %s | FileCheck %s

!i = tensor<i32>
!f = tensor<?xf32>

// CHECK: "tf.Mul"(%arg1, %arg1)
// CHECK-NEXT: "tf.Exp"(%arg2)
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: "tf.Div"
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: "tf.Gather"
func.func @main(%more: tensor<i1>, %n: !i, %x: !f, %y: !f) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
    %0 = "tf.Mul"(%n, %n) : (!i, !i) -> !i
    %1 = "tf.Div"(%0, %n) : (!i, !i) -> !i
    %2 = "tf.Exp"(%x) : (!f) -> !f
    %3 = "tf.AddV2"(%2, %y) : (!f, !f) -> !f
    %4 = "tf.Gather"(%x, %n) : (!f, !i) -> tensor<f32>
    "tf.Use"(%1, %3, %4) : (!i, !f, tensor<f32>) -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}
