// Values come and go in any kind of op, and its attributes follow.

// RUN: holm-opt --widen --verify-effects=quiet %s | FileCheck %s
// RUN: holm-opt %s > %t && holm-opt --widen=undo %s | diff %t -

!f = tensor<f32>
!i = tensor<i32>

func.func @main(%n: !i, %x: !f) -> !f {
  // CHECK: %0:2 = call @callee(%arg1, %arg0) {_wide, arg_attrs = [{tf.a}, {}]}
  %0 = func.call @callee(%x) {_wide, arg_attrs = [{tf.a}]} : (!f) -> !f
  // CHECK: %1:2 = "tf.Case"(%arg0, %0#0, %arg0)
  %1 = "tf.Case"(%n, %0) {_wide, branches = [@twice, @other, @twice], is_stateless = true} : (!i, !f) -> !f
  // CHECK: %2:2 = "toy.repeat"(%arg0, %1#0, %arg0)
  // CHECK: "toy.yield"(%arg3, %arg4)
  // CHECK: labels = ["x", ""]
  %2 = "toy.repeat"(%n, %1) ({
  ^bb0(%round: !i, %y: !f):
    "toy.yield"(%y) : (!f) -> ()
  }) {_wide, labels = ["x"]} : (!i, !f) -> !f
  return %2 : !f
}

// CHECK: @callee(%arg0: tensor<f32> {tf.b}, %arg1: tensor<i32>) -> (tensor<f32>, tensor<i32>)
// CHECK-NEXT: return %arg0, %arg1
func.func private @callee(%x: !f {tf.b}) -> !f {
  return %x : !f
}

// CHECK: @twice(%arg0: tensor<f32>, %arg1: tensor<i32>) -> (tensor<f32>, tensor<i32>)
func.func private @twice(%x: !f) -> !f {
  return %x : !f
}

func.func private @other(%x: !f) -> !f {
  return %x : !f
}
