// RUN: holm-opt --sccp %s | FileCheck %s --implicit-check-not=tf.Neg

// CHECK: dense<-2>
!i = tensor<i32>
func.func @main() -> !i {
  %0 = tf_executor.graph {
    %effect = tf_executor.island wraps "tf.Note"() : () -> ()
    %two, %c0 = tf_executor.island {
      %dead = "tf.Const"() {value = dense<1> : !i} : () -> !i
      %kept = "tf.Const"() {value = dense<2> : !i} : () -> !i
      tf_executor.yield %kept : !i
    }
    %minus, %c1 = tf_executor.island wraps "tf.Neg"(%two) : (!i) -> !i
    tf_executor.fetch %minus, %effect : !i, !tf_executor.control
  }
  return %0 : !i
}
