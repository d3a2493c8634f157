// RUN: holm-opt --tf-xla-validate-inputs --verify-diagnostics %s

// expected-error@+1 {{calls @g, which is an entry too}}
func.func @f() attributes {tf.entry_function = {}} {
  call @between() : () -> ()
  return
}
func.func private @between() {
  call @g() : () -> ()
  return
}
func.func @g() attributes {tf.entry_function = {}} {
  return
}
