// RUN: holm-opt --tf-executor-tpu-v1-island-outlining --split-input-file --verify-diagnostics %s

// expected-error @below {{the islands were outlined already}}
func.func private @_tpu_v1_compat_outlined()

// -----

func.func @main() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", f = @callee} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func private @callee() {
  // expected-error @below {{refers to @nowhere, which its module does not define}}
  "tf.Run"() {options = {on_error = @nowhere}} : () -> ()
  return
}

// -----

"tf.Table"() {sym_name = "words"} : () -> ()
func.func @main() {
  tf_executor.graph {
    // expected-error @below {{refers to @words, which is a 'tf.Table'}}
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", table = @words} : () -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
