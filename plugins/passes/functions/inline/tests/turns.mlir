// RUN: holm-opt --inline %s | FileCheck %s
// RUN: holm-opt --inline='default-pipeline=""' %s | FileCheck %s --check-prefix=PLAIN

// CHECK: func @main
// CHECK-NEXT: "tf.Cos"(%arg0)
// CHECK-NEXT: return
// PLAIN: func @main
// PLAIN: "tf.If"
!f = tensor<f32>
func.func @main(%x: !f) -> !f {
  %yes = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
  %0 = func.call @unless(%yes, %x) : (tensor<i1>, !f) -> !f
  return %0 : !f
}
func.func private @unless(%p: tensor<i1>, %x: !f) -> !f {
  %not = "tf.LogicalNot"(%p) : (tensor<i1>) -> tensor<i1>
  %0 = "tf.If"(%not, %x) {then_branch = @sin, else_branch = @cos, is_stateless = true} : (tensor<i1>, !f) -> !f
  return %0 : !f
}
func.func private @sin(%x: !f) -> !f {
  %0 = "tf.Sin"(%x) : (!f) -> !f
  return %0 : !f
}
func.func private @cos(%x: !f) -> !f {
  %0 = "tf.Cos"(%x) : (!f) -> !f
  return %0 : !f
}
