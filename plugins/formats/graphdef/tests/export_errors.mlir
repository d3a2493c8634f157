// RUN: holm-translate --tensorflow-text --mlir-to-graphdef --split-input-file --verify-diagnostics %s

// expected-error @below {{needs a function @main}}
module {
}

// -----

// expected-error @below {{has a body other than one graph}}
func.func @main(%p: tensor<i1>) {
  "tf.IfRegion"(%p) ({ "tf.Yield"() : () -> () }, { "tf.Yield"() : () -> () }) {is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    %c = tf_executor.island {
      // expected-error @below {{'tf_device.launch' has regions, which a GraphDef cannot hold}}
      "tf_device.launch"() ({ tf_device.return }) {device = "/cpu:0"} : () -> ()
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @below {{is not in TensorFlow's registry}}
    %c = tf_executor.island wraps "tf.Mine"() : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @below {{attribute '_table', which is of a kind that a GraphDef does not have}}
    %c = tf_executor.island wraps "tf.NoOp"() {_table = {a = 1}} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @below {{needs 'graphdef.rest' to be as import made it}}
    %c = tf_executor.island wraps "tf.NoOp"() {graphdef.name = "n", graphdef.rest = "\2A\09"} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @below {{needs the attribute 'T'}}
    %a, %b, %c = tf_executor.Switch %x, %p : tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

// expected-error @below {{has 0 inputs, but tf.entry_function names 1}}
func.func @main() attributes {tf.entry_function = {inputs = "a", outputs = ""}} {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
