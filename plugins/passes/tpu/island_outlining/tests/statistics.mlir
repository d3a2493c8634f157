// RUN: holm-opt --tf-executor-tpu-v1-island-outlining --mlir-pass-statistics %s -o %t 2>&1 | FileCheck %s

// CHECK: 1 islands-outlined
// CHECK: 2 callees-moved
// CHECK: 1 callees-copied

func.func @main() {
  func.call @c() : () -> ()
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", steps = [@a, @b, @c, @a]} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func private @a()
func.func private @b()
func.func private @c()
