// What the tfl dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{the dialect 'tfl' has no type 'token'}}
func.func private @f(!tfl.token)

// -----

// expected-error @+1 {{the dialect 'tfl' has no attribute 'padding'}}
module attributes {tfl.a = #tfl<padding SAME>} {}

// -----

// expected-error @+1 {{expected REFLECT or SYMMETRIC}}
module attributes {tfl.a = #tfl<mirror_pad_attr WRAP>} {}

// -----

// expected-error @+1 {{expected a string of 0x and pairs of hexadecimal digits}}
module attributes {tfl.a = #tfl<const_bytes : "0xABC">} {}

// -----

// expected-error @+1 {{#tfl.dimension_metadata needs the field 'dense_size'}}
module attributes {tfl.a = #tfl.dimension_metadata<format = DENSE>} {}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs the attribute 'fused_activation_function', of kind string(NONE|RELU|RELU_N1_TO_1|RELU6|TANH|SIGN_BIT)}}
  %0 = tfl.add %f, %f : tensor<f32>
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs its attribute 'fused_activation_function' to be of kind string(NONE|RELU|RELU_N1_TO_1|RELU6|TANH|SIGN_BIT), not "GELU"}}
  %0 = tfl.add %f, %f {fused_activation_function = "GELU"} : tensor<f32>
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %0 = tfl.pow %f : tensor<f32>
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{has no custom form; write it as "tfl.equal"(...) : (...) -> (...)}}
  %0 = tfl.equal %f, %f : tensor<f32>
  return
}

// -----

// expected-error @+1 {{must sit directly in: func.func}}
%0 = tfl.control_node {}

// -----

func.func @main() {
  // expected-error @+1 {{needs a tensor at #0 of its results, not i32}}
  %0:2 = tfl.control_node controls "tf.Source"() : () -> i32
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs !tfl.control at #0 of its operands, not tensor<f32>}}
  %0 = "tfl.control_node"(%f) ({
    "tfl.yield"() : () -> ()
  }) : (tensor<f32>) -> !tfl.control
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{takes no block arguments}}
  %0 = "tfl.control_node"() ({
  ^entry(%arg: tensor<f32>):
    "tfl.yield"() : () -> ()
  }) : () -> !tfl.control
  return
}

// -----

func.func @main() {
  %0 = "tfl.control_node"() ({
    // expected-error @+1 {{cannot end a 'tfl.control_node'; that takes a 'tfl.yield'}}
    "tf.NoOp"() : () -> ()
  }) : () -> !tfl.control
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  %0 = "tfl.control_node"() ({
    // expected-error @+1 {{needs as many operands (1) as data results of the op around it (0)}}
    "tfl.yield"(%f) : (tensor<f32>) -> ()
  }) : () -> !tfl.control
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs as many operands (1) as results (0)}}
  "tfl.while"(%f) ({
    "tfl.yield"() : () -> ()
  }, {
    "tfl.yield"() : () -> ()
  }) : (tensor<f32>) -> ()
  return
}

// -----

func.func @main(%b: tensor<i1>, %two: tensor<2xf32>) {
  // expected-error @+1 {{has condition inputs and body inputs that disagree at #0: tensor<2xf32> and tensor<3xf32>}}
  %0 = "tfl.while"(%two) ({
  ^entry(%arg: tensor<2xf32>):
    "tfl.yield"(%b) : (tensor<i1>) -> ()
  }, {
  ^entry(%arg: tensor<3xf32>):
    "tfl.yield"(%two) : (tensor<2xf32>) -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @main(%n: i32) {
  // expected-error @+1 {{needs a tensor at #0 of its operands, not i32}}
  %0 = "tfl.while"(%n) ({
    "tfl.yield"() : () -> ()
  }, {
    "tfl.yield"() : () -> ()
  }) : (i32) -> i32
  return
}

// -----

func.func @main(%f: tensor<f32>) {
  // expected-error @+1 {{needs its predicate to be a tensor of i1, not tensor<f32>}}
  "tfl.if"(%f) ({
    "tfl.yield"() : () -> ()
  }, {
  }) : (tensor<f32>) -> ()
  return
}

// -----

func.func @main(%f: tensor<f32>, %i: tensor<i32>, %b: tensor<i1>) {
  // expected-error @+1 {{has branch results and results that disagree at #0: tensor<i32> and tensor<f32>}}
  %0 = "tfl.if"(%b) ({
    "tfl.yield"(%f) : (tensor<f32>) -> ()
  }, {
    "tfl.yield"(%i) : (tensor<i32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @main(%f: tensor<f32>, %b: tensor<i1>) {
  // expected-error @+1 {{has results, so it needs an else region}}
  %0 = "tfl.if"(%b) ({
    "tfl.yield"(%f) : (tensor<f32>) -> ()
  }, {
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

// expected-note @+1 {{the value is defined here}}
func.func @main(%f: tensor<f32>) {
  "tfl.custom_tf"() ({
    // expected-error @+1 {{takes operand #0 from outside an isolated 'tfl.custom_tf'}}
    "tfl.yield"(%f) : (tensor<f32>) -> ()
  }) : () -> ()
  return
}
