// RUN: holm-opt --tf-optimize %s | FileCheck %s --implicit-check-not=tf.Neg

// An IdentityN is what folding leaves of a node with several results.
// CHECK: "tf.Const"() <{value = dense<-2>
!i = tensor<i32>
func.func @main() -> (!i, !i) {
  %0:2 = tf_executor.graph {
    %one, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<1> : !i} : () -> !i
    %two, %c1 = tf_executor.island wraps "tf.Const"() {value = dense<2> : !i} : () -> !i
    %both:2, %c2 = tf_executor.island wraps "tf.IdentityN"(%one, %two) : (!i, !i) -> (!i, !i)
    %minus, %c3 = tf_executor.island wraps "tf.Neg"(%both#1) : (!i) -> !i
    tf_executor.fetch %both#0, %minus : !i, !i
  }
  return %0#0, %0#1 : !i, !i
}
