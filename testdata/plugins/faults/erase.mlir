// RUN: holm-opt --verify-effects --erase --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%v: !var, %x: !f) {
  func.call @store(%v, %x) : (!var, !f) -> ()
  return
}

func.func private @store(%v: !var, %x: !f) {
  // expected-error@below {{in @main, the pass 'erase' lost the effect of 'tf.AssignVariableOp'}}
  "tf.AssignVariableOp"(%v, %x) {_victim} : (!var, !f) -> ()
  return
}

// -----

// expected-error@below {{the pass 'erase' took away the public function @serve}}
func.func @serve() attributes {_victim} {
  return
}

// -----

// An effect that nothing fetches may go.
func.func @main() {
  tf_executor.graph {
    %c = tf_executor.island {
      "tf.Beep"() : () -> ()
      tf_executor.yield
    } {_victim}
    tf_executor.fetch
  }
  return
}

// -----

// expected-remark@below {{1 function went unchecked, such as @main: it branches between blocks}}
func.func @main() {
  "tf.Beep"() {_victim} : () -> ()
  cf.br ^end
^end:
  return
}
