// Where handles come from, within one function.

// RUN: holm-opt --tf-test-resource-alias-analysis --split-input-file --verify-diagnostics %s

!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @names() {
  // expected-remark@below {{Result #0, ID 0 : 0, 2}}
  %a = "tf.VarHandleOp"() {shared_name = "bias"} : () -> !var
  // expected-remark@below {{Result #0, ID 1 : 1}}
  %b = "tf.VarHandleOp"() {shared_name = "gain"} : () -> !var
  // expected-remark@below {{Result #0, ID 2 : 0, 2}}
  %c = "tf.VarHandleOp"() {shared_name = "bias"} : () -> !var
  // expected-remark@below {{Result #0, ID 3 : 3}}
  %d = "tf.VarHandleOp"() {shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> !var
  // expected-remark@below {{Result #0, ID 4 : 4}}
  %e = "tf.VarHandleOp"() {shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> !var
  return
}

// -----

!var = tensor<!tf_type.resource<tensor<f32>>>

// A branch of unknown origin makes the result unknown, wherever it stands.
// expected-remark@below {{Region #0, Arg #1, ID 3 : 0, 1, 2, 3}}
func.func @unknown_absorbs(%p: tensor<i1>, %v: !var) {
  // expected-remark@below {{Result #0, ID 0 : Unknown}}
  %u = "tf.Mystery"() : () -> !var
  // expected-remark@below {{Result #0, ID 1 : Unknown}}
  // expected-remark@below {{Result #1, ID 2 : Unknown}}
  %r:2 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%v, %u) : (!var, !var) -> ()
  }, {
    "tf.Yield"(%u, %v) : (!var, !var) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> (!var, !var)
  return
}

// -----

!var = tensor<!tf_type.resource<tensor<f32>>>

// The first result is still %a if the loop does not run.
// expected-remark@below {{Region #0, Arg #0, ID 2 : 0, 1, 2}}
// expected-remark@below {{Region #0, Arg #1, ID 3 : 0, 1, 3}}
func.func @zero_rounds(%a: !var, %b: !var) {
  // expected-remark@below {{Result #0, ID 0 : 0, 1, 2, 3}}
  // expected-remark@below {{Result #1, ID 1 : 0, 1, 2, 3}}
  %r:2 = "tf.While"(%a, %b) {body = @shift, cond = @go_on, is_stateless = false} : (!var, !var) -> (!var, !var)
  return
}

// expected-remark@below {{Region #0, Arg #0, ID 0 : 0}}
// expected-remark@below {{Region #0, Arg #1, ID 1 : 1}}
func.func private @shift(%a: !var, %b: !var) -> (!var, !var) {
  return %b, %b : !var, !var
}

func.func private @go_on(!var, !var) -> tensor<i1>

// -----

!var = tensor<!tf_type.resource<tensor<f32>>>

// expected-remark@below {{Region #0, Arg #0, ID 1 : 0, 1}}
func.func @recursive(%v: !var) -> !var {
  // expected-remark@below {{Result #0, ID 0 : Unknown}}
  %r = func.call @recursive(%v) : (!var) -> !var
  return %r : !var
}
