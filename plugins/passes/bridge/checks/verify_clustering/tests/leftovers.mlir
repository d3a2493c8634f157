// RUN: holm-opt --verify-clustering-pass --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error@+1 {{is still marked for outside compilation}}
  "tf.A"() {_xla_outside_compilation = "0"} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{is of a dialect that the bridge cannot lower}}
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
