// RUN: holm-opt --sccp --sccp %s | FileCheck %s

// The constant waits for the output that it stands for, through one Identity.
// CHECK-LABEL: func @main
// CHECK: "tf.PartitionedCall"
// CHECK-NEXT: %[[READY:[a-z_0-9]+]] = tf_executor.island wraps "tf.Identity"
// CHECK-NEXT: tf_executor.island(%[[READY]]) wraps "tf.Const"() <{value = dense<-2>
// CHECK-NEXT: tf_executor.fetch
!i = tensor<i32>
func.func @main(%x: !i) -> !i {
  %0 = tf_executor.graph {
    %both:2, %c0 = tf_executor.island wraps "tf.PartitionedCall"(%x) {f = @pair} : (!i) -> (!i, !i)
    %minus, %c1 = tf_executor.island wraps "tf.Neg"(%both#1) : (!i) -> !i
    tf_executor.fetch %minus : !i
  }
  return %0 : !i
}
func.func private @pair(%x: !i) -> (!i, !i) {
  %two = "tf.Const"() {value = dense<2> : !i} : () -> !i
  return %x, %two : !i, !i
}
