// What the tf_saved_model dialect refuses.
//
// RUN: holm-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{has the type tensor<3xf32>, but a value of tensor<2xf32>}}
"tf_saved_model.global_tensor"() {sym_name = "v", type = tensor<3xf32>, value = dense<0.0> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{is immutable, so it needs a type of known shape}}
"tf_saved_model.global_tensor"() {sym_name = "v", type = tensor<?xf32>, value = dense<0.0> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{needs a tensor type, not f32}}
"tf_saved_model.global_tensor"() {sym_name = "v", type = f32} : () -> ()

// -----

// expected-error @+1 {{needs the attribute 'filename', of kind string}}
"tf_saved_model.asset"() {sym_name = "a"} : () -> ()

// -----

// expected-error @+1 {{refers to @missing, but its module has no such function}}
"tf_saved_model.session_initializer"() {initializers = [@missing]} : () -> ()

// -----

func.func private @init() -> tensor<f32>
// expected-error @+1 {{needs @init to have no results}}
"tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
