// RUN: holm-opt --split-input-file --verify-diagnostics --allow-unregistered-dialect %s

!handle = tensor<!tf_type.resource<tensor<2xf32>>>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "w", type = tensor<2xf32>, is_mutable} : () -> ()
  func.func @serve(%x: tensor<f32> {tf_saved_model.index_path = ["x", 0]}, %w: !handle {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    return
  }
  // expected-warning @below {{is not the first to be exported as "serve"}}
  func.func @twin() attributes {tf_saved_model.exported_names = ["serve"]} {
    return
  }
  // expected-warning @below {{cannot take @w as a tensor<2xf32>}}
  func.func @by_value(%w: tensor<2xf32> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["a"]} {
    return
  }
  // expected-warning @below {{needs its bound arguments to come last}}
  func.func @order(%w: !handle {tf_saved_model.bound_input = @w}, %x: tensor<f32> {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["b"]} {
    return
  }
  // expected-warning @below {{is not exported, so it must be private}}
  func.func @helper() {
    return
  }
  // expected-warning @below {{needs @helper to be exported under one name}}
  "tf_saved_model.session_initializer"() {initializers = [@helper]} : () -> ()
}

// -----

// expected-error @below {{holds a 'toy.box', which no dialect defines}}
module attributes {tf_saved_model.semantics} {
  "toy.box"() ({}) : () -> ()
}
