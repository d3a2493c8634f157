// The attributes that a Merge was read with follow changes to its operands.

// RUN: holm-opt %s -o %t.pb && holm-opt %t.pb | FileCheck %s
// CHECK: tf_executor.Merge {{.*}}N = 1 : i64, T = f32

!f = tensor<*xf32>

func.func @main() {
  tf_executor.graph {
    %x, %made = tf_executor.island wraps "tf.Placeholder"() : () -> !f
    %y, %index, %merged = tf_executor.Merge %x : (!f) -> (!f, tensor<i32>, !tf_executor.control)
        {N = 2, T = i32, graphdef.name = "merge"}
    tf_executor.fetch
  }
  return
}
