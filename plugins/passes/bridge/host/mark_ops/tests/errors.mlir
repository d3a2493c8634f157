// RUN: holm-opt --tf-mark-ops-for-outside-compilation --verify-diagnostics %s

func.func @f() {
  "tf_device.cluster"() ({
    // expected-error@+1 {{cannot be compiled, since XLA has no kernel for it}}
    "tf.Mystery"() : () -> ()
    "tf.Mystery"() {_xla_outside_compilation = "0"} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}
