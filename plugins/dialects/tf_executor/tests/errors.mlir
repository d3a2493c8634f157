// What the tf_executor dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{the dialect 'tf_executor' has no type 'signal'}}
func.func private @f(!tf_executor.signal)

// -----

func.func @main() {
  // expected-error @+1 {{must sit directly in: tf_executor.graph}}
  %0 = tf_executor.island {}
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{takes no block arguments}}
  "tf_executor.graph"() ({
  ^entry(%arg: tensor<f32>):
    tf_executor.fetch
  }) : () -> ()
  return
}

// -----

func.func @main() {
  "tf_executor.graph"() ({
    // expected-error @+1 {{cannot end a graph; that takes a 'tf_executor.fetch'}}
    %0 = tf_executor.island {}
  }) : () -> ()
  return
}

// -----

func.func @main() {
  %0 = "tf_executor.graph"() ({
    // expected-error @+1 {{needs as many data operands (0) as results of its graph (1)}}
    tf_executor.fetch
  }) : () -> tensor<f32>
  return
}

// -----

func.func @main(%i: tensor<i32>) {
  %0 = "tf_executor.graph"() ({
    // expected-error @+1 {{has data operands and results of its graph that disagree at #0: tensor<i32> and tensor<f32>}}
    tf_executor.fetch %i : tensor<i32>
  }) : () -> tensor<f32>
  return
}

// -----

func.func @main(%c: !tf_executor.control) {
  %0 = "tf_executor.graph"() ({
    // expected-error @+1 {{needs as many data operands (0) as results of its graph (1)}}
    tf_executor.fetch %c : !tf_executor.control
  }) : () -> !tf_executor.control
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs a region of one block}}
  tf_executor.graph {
    tf_executor.fetch
  ^next:
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{needs its region to end in 'tf_executor.fetch', not 'tf_executor.yield'}}
  tf_executor.graph {
    tf_executor.yield
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{cannot sit directly in a graph; put it in an island}}
    "tf.NoOp"() : () -> ()
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{cannot sit directly in a graph; put it in an island}}
    tf_executor.graph {}
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %c: !tf_executor.control) {
  tf_executor.graph {
    // expected-error @+1 {{needs !tf_executor.control at #1 of its operands, not tensor<f32>}}
    tf_executor.fetch %c, %f : !tf_executor.control, tensor<f32>
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{uses operand #0 where its definition is not sure to have run}}
    %0 = tf_executor.island(%1) {}
    // expected-note @+1 {{the value is defined here}}
    %1 = tf_executor.island {}
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{%f is used as !tf_executor.control, but its type is tensor<f32>}}
    %0 = tf_executor.island(%f) {}
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{expected an op in the generic form, with its name in quotes, but found 'tf.NoOp'}}
    %0 = tf_executor.island wraps tf.NoOp
  }
  return
}

// -----

func.func @main(%c: !tf_executor.control) {
  tf_executor.graph {
    %0:2 = tf_executor.island {
      // expected-error @+1 {{cannot yield a control, as operand #0 does}}
      tf_executor.yield %c : !tf_executor.control
    }
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs !tf_executor.control at #0 of its operands, not tensor<f32>}}
    %0 = "tf_executor.island"(%f) ({
      tf_executor.yield
    }) : (tensor<f32>) -> !tf_executor.control
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{needs !tf_executor.control at #0 of its results, not tensor<f32>}}
    %0 = "tf_executor.island"() ({
      tf_executor.yield
    }) : () -> tensor<f32>
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{takes no block arguments}}
    %0 = "tf_executor.island"() ({
    ^entry(%arg: tensor<f32>):
      tf_executor.yield
    }) : () -> !tf_executor.control
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    %0 = "tf_executor.island"() ({
      // expected-error @+1 {{cannot end a 'tf_executor.island'; that takes a 'tf_executor.yield'}}
      "tf.NoOp"() : () -> ()
    }) : () -> !tf_executor.control
  }
  return
}

// -----

func.func @main(%i: tensor<i32>) {
  tf_executor.graph {
    %0:2 = "tf_executor.island"() ({
      // expected-error @+1 {{has operands and data results of the op around it that disagree at #0: tensor<i32> and tensor<f32>}}
      tf_executor.yield %i : tensor<i32>
    }) : () -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs 2 data operands in this form}}
    %0:3 = tf_executor.Switch %f : tensor<f32>
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %b: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{takes only one type}}
    %0:3 = tf_executor.Switch %f, %b : tensor<f32>, tensor<i1>
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs its predicate to be a tensor of i1, not tensor<i32>}}
    %0:3 = tf_executor.Switch %f, %i : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%b: tensor<i1>, %two: tensor<2xf32>) {
  tf_executor.graph {
    // expected-error @+1 {{cannot pass operand #0, tensor<2xf32>, to result #1, tensor<3xf32>}}
    %0:3 = tf_executor.Switch %two, %b : (tensor<2xf32>, tensor<i1>) -> (tensor<2xf32>, tensor<3xf32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %b: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{needs !tf_executor.control at #2 of its operands, not tensor<f32>}}
    %0:3 = tf_executor.Switch %f, %b, %f : (tensor<f32>, tensor<i1>, tensor<f32>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs at least one output}}
    %0 = tf_executor._SwitchN %f, %i of 0 : tensor<f32>
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{has too many results}}
    tf_executor._SwitchN %f, %i of 99999999999 : tensor<f32>
  }
  return
}

// -----

func.func @main(%i: tensor<i32>, %n: i32) {
  tf_executor.graph {
    // expected-error @+1 {{needs a tensor at #0 of its operands, not i32}}
    %0:2 = tf_executor._SwitchN %n, %i of 1 : i32
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{has 1 outputs, but 'num_outs' says 2}}
    %0:2 = "tf_executor._SwitchN"(%f, %i) {num_outs = 2} : (tensor<f32>, tensor<i32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %b: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{needs its index to be a tensor of i32, not tensor<i1>}}
    %0:2 = "tf_executor._SwitchN"(%f, %b) {num_outs = 1} : (tensor<f32>, tensor<i1>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{gives a reference, so operand #0 must be one}}
    %0:2 = "tf_executor._SwitchN"(%f, %i) {num_outs = 1} : (tensor<f32>, tensor<i32>) -> (tensor<!tf_type.f32ref>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs 2 data operands in this form}}
    %0:3 = tf_executor.Merge %f : tensor<f32>
  }
  return
}

// -----

func.func @main(%c: !tf_executor.control) {
  tf_executor.graph {
    // expected-error @+1 {{needs a data operand first}}
    %0:3 = tf_executor.Merge %c : (!tf_executor.control) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %c: !tf_executor.control) {
  tf_executor.graph {
    // expected-error @+1 {{needs !tf_executor.control at #2 of its operands, not tensor<f32>}}
    %0:3 = tf_executor.Merge %f, %c, %f : (tensor<f32>, !tf_executor.control, tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{cannot pass operand #1, tensor<i32>, to result #0, tensor<f32>}}
    %0:3 = tf_executor.Merge %f, %i : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs its value index to be a tensor of i32, not tensor<f32>}}
    %0:3 = tf_executor.Merge %f : (tensor<f32>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{expected 'frame', but found ':'}}
    %0:2 = tf_executor.Enter %f : tensor<f32>
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{needs 1 data operands in this form}}
    %0:2 = tf_executor.Enter frame "loop" : tensor<f32>
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{cannot pass operand #0, tensor<f32>, to result #0, tensor<i32>}}
    %0:2 = tf_executor.Enter %f frame "loop" : (tensor<f32>) -> (tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%two: tensor<2xf32>) {
  tf_executor.graph {
    // expected-error @+1 {{cannot pass operand #0, tensor<2xf32>, to result #0, tensor<3xf32>}}
    %0:2 = "tf_executor.Exit"(%two) : (tensor<2xf32>) -> (tensor<3xf32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%c: !tf_executor.control) {
  tf_executor.graph {
    // expected-error @+1 {{needs a tensor at #0 of its operands, not !tf_executor.control}}
    %0:2 = tf_executor.Exit %c : !tf_executor.control
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs its input to be a tensor of i1, not tensor<f32>}}
    %0:2 = tf_executor.LoopCond %f : tensor<f32>
  }
  return
}

// -----

func.func @main(%b: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{needs its output to be a tensor of i1, not tensor<f32>}}
    %0:2 = tf_executor.LoopCond %b : (tensor<i1>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{needs its token to have one use, by a 'tf_executor.NextIteration.Sink'}}
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{needs !tf_executor.token at #1 of its results, not !tf_executor.control}}
    %0:3 = "tf_executor.NextIteration.Source"() : () -> (tensor<f32>, !tf_executor.control, !tf_executor.control)
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs its token to have one use, by a 'tf_executor.NextIteration.Sink'}}
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
    tf_executor.NextIteration.Sink[%0#1] %f : tensor<f32>
    tf_executor.NextIteration.Sink[%0#1] %f : tensor<f32>
  }
  return
}

// -----

func.func @main(%two: tensor<2xf32>) {
  tf_executor.graph {
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
    // expected-error @+1 {{cannot send tensor<2xf32> to a source of tensor<f32>}}
    tf_executor.NextIteration.Sink[%0#1] %two : tensor<2xf32>
  }
  return
}

// -----

func.func @main(%f: tensor<f32>, %c: !tf_executor.control) {
  tf_executor.graph {
    // expected-error @+1 {{needs the token of a 'tf_executor.NextIteration.Source'}}
    "tf_executor.NextIteration.Sink"(%c, %f) : (!tf_executor.control, tensor<f32>) -> ()
  }
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs !tf_executor.control at #0 of its operands, not tensor<f32>}}
    %0 = "tf_executor.ControlTrigger"(%f) : (tensor<f32>) -> !tf_executor.control
  }
  return
}
