// RUN: holm-opt --verify-effects --disconnect --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// The way from the write to the read leads through a data edge.
func.func @main(%v: !var, %x: !f) -> !f {
  %r = tf_executor.graph {
    // expected-note@below {{came first}}
    %stored = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
    %h, %c = tf_executor.island(%stored) {
      tf_executor.yield %v : !var
    } {_victim}
    // expected-error@below {{lets 'tf.ReadVariableOp' run before 'tf.AssignVariableOp'}}
    %y, %d = tf_executor.island wraps "tf.ReadVariableOp"(%h) : (!var) -> !f
    tf_executor.fetch %y, %stored : !f, !tf_executor.control
  }
  return %r : !f
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error@below {{left 'tf.Beep' without a way to the fetch}}
    %c = tf_executor.island wraps "tf.Beep"() : () -> ()
    tf_executor.fetch %c : !tf_executor.control {_victim}
  }
  return
}

// -----

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%v: !var, %x: !f) -> !f {
  // expected-note@below {{came first}}
  %c = tfl.control_node controls "tfl.assign_variable"(%v, %x) : (!var, !f) -> ()
  %y, %d = tfl.control_node(%c) {
    // expected-error@below {{lets 'tfl.read_variable' run before 'tfl.assign_variable'}}
    %0 = "tfl.read_variable"(%v) : (!var) -> !f
    "tfl.yield"(%0) : (!f) -> ()
  } {_victim}
  return %y : !f
}
