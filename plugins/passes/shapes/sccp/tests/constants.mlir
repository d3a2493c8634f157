// RUN: holm-opt --sccp %s | FileCheck %s

!i = tensor<i32>

// CHECK-LABEL: func @main
// CHECK: "tf.PartitionedCall"{{.*}}@square
func.func @main(%n: !i) -> (!i, !i, !i) {
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %0 = "tf.PartitionedCall"(%three) {f = @square} : (!i) -> !i
  %1 = "tf.PartitionedCall"(%three) {f = @negate} : (!i) -> !i
  %2 = "tf.PartitionedCall"(%n) {f = @negate} : (!i) -> !i
  "tf.Keep"(%0) : (!i) -> ()
  return %0, %1, %2 : !i, !i, !i
}

// CHECK-LABEL: func private @square
// CHECK-NOT: tf.Mul
// CHECK: dense<9>
func.func private @square(%x: !i) -> !i {
  %0 = "tf.Mul"(%x, %x) : (!i, !i) -> !i
  "tf.Keep"(%0) : (!i) -> ()
  return %0 : !i
}

// CHECK-LABEL: func private @negate
// CHECK-NEXT: "tf.Neg"(%arg0)
func.func private @negate(%x: !i) -> !i {
  %0 = "tf.Neg"(%x) : (!i) -> !i
  return %0 : !i
}
