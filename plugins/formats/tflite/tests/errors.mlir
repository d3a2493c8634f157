// RUN: holm-translate --tensorflow-text --mlir-to-tflite-flatbuffer --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error@below {{needs a function @main}}
module {
  func.func @other() {
    return
  }
}

// -----

// expected-error@below {{needs to be one block that returns}}
func.func private @main()

// -----

// expected-error@below {{has the type tensor<2xi3>, but a model holds only}}
func.func @main(%x: tensor<2xi3>) {
  return
}

// -----

// expected-error@below {{with sizes below 2^31}}
func.func @main(%x: tensor<3000000000xf32>) {
  return
}

// -----

// expected-error@below {{takes or gives `none`}}
func.func @main(%x: none) {
  return
}

// -----

func.func @main() {
  // expected-error@below {{'func.call' has no operator}}
  func.call @main() : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error@below {{elements were elided}}
  %0 = arith.constant dense_resource<__elided__> : tensor<9xf32>
  return
}

// -----

func.func @main() {
  // expected-error@below {{has data that do not fill its result, tensor<3xf32>}}
  %0 = "tfl.pseudo_const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<3xf32>
  return
}

// -----

func.func @main() {
  // expected-error@below {{elements are as wide as FLOAT32}}
  %0 = "tfl.pseudo_const"() {value = dense<1> : tensor<2xi8>} : () -> tensor<2xf32>
  return
}

// -----

func.func @main() {
  // expected-error@below {{too large for a model}}
  %0 = arith.constant dense<1> : tensor<2000000000x2000000000xi8>
  return
}

// -----

func.func @main(%x: tensor<f32>) {
  // expected-error@below {{holds no operator for it to order}}
  %0, %a = tfl.control_node controls "tfl.pseudo_const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %1, %b = tfl.control_node(%a) controls "tfl.neg"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// A call that swaps its arguments is not the subgraph itself.
func.func @main(%p: tensor<i1>) {
  // expected-error@below {{needs each region to be one call}}
  %0:2 = "tfl.while"(%p, %p) ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    %r = func.call @first(%a, %b) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "tfl.yield"(%r) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    %r:2 = func.call @both(%b, %a) : (tensor<i1>, tensor<i1>) -> (tensor<i1>, tensor<i1>)
    "tfl.yield"(%r#0, %r#1) : (tensor<i1>, tensor<i1>) -> ()
  }) : (tensor<i1>, tensor<i1>) -> (tensor<i1>, tensor<i1>)
  return
}
func.func private @first(tensor<i1>, tensor<i1>) -> tensor<i1>
func.func private @both(tensor<i1>, tensor<i1>) -> (tensor<i1>, tensor<i1>)

// -----

func.func @main() {
  // expected-error@below {{refers to "gone", which is no function}}
  "tfl.call_once"() {session_init_function = "gone"} : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error@below {{has the code "NEWER", which is no builtin operator}}
  "tfl.builtin"() {code = "NEWER"} : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error@below {{has 'verison', which is no field of Operator}}
  "tfl.builtin"() {code = "RNN", tfl.operator = {verison = 2}} : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error@below {{has 'builtin_options', but not its type}}
  "tfl.builtin"() {code = "RNN", tfl.operator = {builtin_options = {}}} : () -> ()
  return
}

// -----

// expected-error@below {{has lost the tensor with the index 5}}
func.func @main() {
  "tfl.builtin"() {code = "RNN", tfl.operator = {intermediates = array<i32: 5>}} : () -> ()
  return
}

// -----

// expected-error@below {{needs 'shape' to be an array<i32>}}
func.func @main(%x: tensor<f32> {tfl.tensor = {index = 0, shape = [1]}}) {
  return
}

// -----

// expected-error@below {{cannot have 'count' in 'tfl.metadata'}}
module attributes {tfl.metadata = {count = 1}} {
  func.func @main() {
    return
  }
}

// -----

func.func @main(%x: tensor<f32>) {
  // expected-error@below {{needs 'layerStats' to be two floats}}
  %0 = "quantfork.stats"(%x) {layerStats = dense<1.0> : tensor<3xf32>} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// expected-error@below {{at most 64 dimensions}}
func.func @main(%x: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) {
  return
}

// -----

// expected-error@below {{has the index 9999999, which would leave}}
func.func @main(%x: tensor<f32> {tfl.tensor = {index = 9999999}}) {
  return
}

// -----

func.func @main() -> tensor<2xf32> {
  // expected-error@below {{has no elements for its result, tensor<2xf32>}}
  %0 = "tfl.no_value"() {value} : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
