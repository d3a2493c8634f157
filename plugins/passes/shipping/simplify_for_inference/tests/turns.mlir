// RUN: holm-opt %s -o %t.pb && holm-opt %t.pb --cut=outputs=tf.If --simplify-for-inference | FileCheck %s --implicit-check-not={then_branch,'"tf.Size"',private}

// A shape decides a branch, whose arm is then inlined.
// CHECK: "tf.Neg"
!t = tensor<2xf32>
func.func @main() -> !t {
  %x = "tf.Placeholder"() {shape = #tf_type.shape<2>} : () -> !t
  %size = "tf.Size"(%x) : (!t) -> tensor<i32>
  %any = "tf.Cast"(%size) : (tensor<i32>) -> tensor<i1>
  %r = "tf.If"(%any, %x) {then_branch = @neg, else_branch = @abs, is_stateless = true} : (tensor<i1>, !t) -> !t
  return %r : !t
}
func.func private @neg(%x: !t) -> !t attributes {tf._noinline = true} {
  %r = "tf.Neg"(%x) : (!t) -> !t
  return %r : !t
}
func.func private @abs(%x: !t) -> !t {
  %r = "tf.Abs"(%x) : (!t) -> !t
  return %r : !t
}
