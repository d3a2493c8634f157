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

// -----

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// A data edge from a call does not wait for its write.
func.func @main(%v: !var, %x: !f) -> !f {
  %r = tf_executor.graph {
    %y, %called = tf_executor.island wraps "tf.StatefulPartitionedCall"(%v, %x) {f = @write, config = "", config_proto = "", executor_type = ""} : (!var, !f) -> !f
    %z, %c = tf_executor.island wraps "tf.Neg"(%y) : (!f) -> !f
    tf_executor.fetch %z, %called : !f, !tf_executor.control {_victim}
  }
  return %r : !f
}
func.func private @write(%v: !var, %x: !f) -> !f {
  // expected-error@below {{left 'tf.AssignVariableOp' without a way to the fetch}}
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  return %x : !f
}

// -----

!s = tensor<!tf_type.string>

func.func @main(%path: !s) -> !s {
  %r = tf_executor.graph {
    // expected-note@below {{came first}}
    %written = tf_executor.island wraps "tf.WriteFile"(%path, %path) : (!s, !s) -> ()
    %text, %c = tf_executor.island(%written) {
      // expected-error@below {{lets 'tf.ReadFile' run before 'tf.WriteFile'}}
      %0 = "tf.ReadFile"(%path) : (!s) -> !s
      tf_executor.yield %0 : !s
    } {_victim}
    tf_executor.fetch %text, %written : !s, !tf_executor.control
  }
  return %r : !s
}

// -----

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// The functions of a model's dataset may write the variable.
func.func @main(%v: !var, %iterator: tensor<!tf_type.resource>) -> !f {
  %r = tf_executor.graph {
    // expected-note@below {{came first}}
    %x, %stepped = tf_executor.island wraps "tf.IteratorGetNext"(%iterator) {graphdef.name = "next@main"} : (tensor<!tf_type.resource>) -> !f
    %y, %c = tf_executor.island(%stepped) {
      // expected-error@below {{lets 'tf.ReadVariableOp' run before 'tf.IteratorGetNext'}}
      %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
      tf_executor.yield %0 : !f
    } {_victim}
    tf_executor.fetch %y, %stepped : !f, !tf_executor.control
  }
  return %r : !f
}
