// RUN: holm-opt %s --simplify-for-inference --report-size 2>&1 | FileCheck %s

// A shape decides a branch, whose arm is then inlined.
// CHECK: remark: 1 node and 0 bytes of weights
// CHECK: "tf.Neg"(%arg0)
// CHECK-NOT: func private
!t = tensor<2xf32>
func.func @main(%x: !t) -> !t {
  %size = "tf.Size"(%x) : (!t) -> tensor<i32>
  %r = "tf.If"(%size, %x) {then_branch = @neg, else_branch = @abs, is_stateless = true} : (tensor<i32>, !t) -> !t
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
