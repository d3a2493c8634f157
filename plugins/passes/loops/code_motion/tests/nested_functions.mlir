// RUN: holm-opt --loop-invariant-code-motion %s | FileCheck %s

// The outer loop comes first in the text, and the op leaves both.
// CHECK-LABEL: func @main
// CHECK-NEXT: "tf.Exp"
// CHECK-NOT: "tf.Exp"
!f = tensor<f32>
func.func @main(%x: !f, %w: !f) -> !f {
  %0:2 = "tf.While"(%x, %w) {cond = @outer_cond, body = @outer, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %0#0 : !f
}
func.func private @outer(%x: !f, %w: !f) -> (!f, !f) {
  %0:2 = "tf.While"(%x, %w) {cond = @inner_cond, body = @inner, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %0#0, %w : !f, !f
}
func.func private @inner(%x: !f, %w: !f) -> (!f, !f) {
  %e = "tf.Exp"(%w) : (!f) -> !f
  %y = "tf.AddV2"(%x, %e) : (!f, !f) -> !f
  return %y, %w : !f, !f
}
func.func private @outer_cond(%x: !f, %w: !f) -> tensor<i1> {
  %0 = "tf.Less"(%x, %w) : (!f, !f) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @inner_cond(%x: !f, %w: !f) -> tensor<i1> {
  %0 = "tf.Less"(%x, %w) : (!f, !f) -> tensor<i1>
  return %0 : tensor<i1>
}
