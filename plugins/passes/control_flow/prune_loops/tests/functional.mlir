// Loops outside graphs: a value is followed through branches, calls and other
// loops, and the attributes stay in step.

// RUN: holm-opt --prune-loops --split-input-file --verify-diagnostics %s -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: holm-opt --prune-loops --split-input-file %t | diff -B %t -

!f = tensor<f32>
!r = tensor<!tf_type.resource>
// CHECK-LABEL: @attributes
// CHECK-NEXT: "tf.While"(%arg0, %arg1)
// CHECK-SAME: T = [f32, !tf_type.resource], _input_hostmem = [1], _num_original_outputs = 2 : i64, _read_only_resource_inputs = [1], output_shapes = [#tf_type.shape<>, #tf_type.shape<*>]
// CHECK: @cond(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>) -> tensor<i1>
// CHECK: @body(%arg0: tensor<f32> {tf.a = 1 : i64}, %arg1: tensor<!tf_type.resource>) -> (tensor<f32> {tf.r = 1 : i64}, tensor<!tf_type.resource>)
// CHECK-SAME: tf._input_shapes = [#tf_type.shape<>, #tf_type.shape<*>]
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: return
func.func @attributes(%x: !f, %v: !r) -> !f {
  %seed = "tf.Sqrt"(%x) : (!f) -> !f
  // expected-remark @+1 {{removed 1 of 3 values from the loop in @attributes: #0 tensor<f32>}}
  %r:3 = "tf.While"(%seed, %x, %v) {cond = @cond, body = @body, is_stateless = false, T = [f32, f32, !tf_type.resource], _input_hostmem = [0, 2], _num_original_outputs = 3, _read_only_resource_inputs = [2], output_shapes = [#tf_type.shape<?>, #tf_type.shape<>, #tf_type.shape<*>]} : (!f, !f, !r) -> (!f, !f, !r)
  %copy:2 = "tf.IdentityN"(%r#0, %r#0) : (!f, !f) -> (!f, !f)
  return %r#1 : !f
}
func.func private @cond(%dead: !f, %x: !f, %v: !r) -> tensor<i1> {
  %go = "tf.IsFinite"(%x) : (!f) -> tensor<i1>
  return %go : tensor<i1>
}
func.func private @body(%dead: !f {tf.a = 0}, %x: !f {tf.a = 1}, %v: !r) -> (!f {tf.r = 0}, !f {tf.r = 1}, !r)
    attributes {tf._input_shapes = [#tf_type.shape<?>, #tf_type.shape<>, #tf_type.shape<*>]} {
  %read = "tf.ReadVariableOp"(%v) : (!r) -> !f
  %sum = "tf.AddV2"(%dead, %read) : (!f, !f) -> !f
  return %sum, %read, %v : !f, !f, !r
}

// -----

// The loop's result leaves through a call, and its next value comes through a
// branch and an inner loop.
!f = tensor<f32>
!b = tensor<i1>
// CHECK-LABEL: @through
// CHECK-NEXT: "tf.PartitionedCall"(%arg0) {{.*}}{Tin = [f32], Tout = [f32]} : (tensor<f32>) -> tensor<f32>
// CHECK: @run(%arg0: tensor<f32>) -> tensor<f32>
// CHECK: @outer(
// CHECK: "tf.If"(%0, %arg0) {{.*}}{Tin = [f32], Tout = [f32], _output_shapes = [#tf_type.shape<>], _read_only_resource_inputs = [1]}
// CHECK: @nest(%arg0: tensor<f32>) -> tensor<f32>
// CHECK: @inner(%arg0: tensor<f32>) -> tensor<f32>
// CHECK-NEXT: "tf.Sin"
// CHECK-NEXT: return
// CHECK-NOT: _pruned
func.func @through(%x: !f) -> !f {
  %r:2 = "tf.PartitionedCall"(%x, %x) {f = @run, Tin = [f32, f32], Tout = [f32, f32]} : (!f, !f) -> (!f, !f)
  return %r#1 : !f
}
func.func private @run(%dead: !f, %x: !f) -> (!f, !f) {
  // expected-remark @+1 {{removed 1 of 2 values from the loop in @run}}
  %r:2 = "tf.While"(%dead, %x) {cond = @cond, body = @outer, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %r#0, %r#1 : !f, !f
}
func.func private @outer(%dead: !f, %x: !f) -> (!f, !f) {
  %p = "tf.IsNan"(%x) : (!f) -> !b
  %r:2 = "tf.If"(%p, %dead, %x) {then_branch = @nest, else_branch = @inner, is_stateless = true, Tin = [f32, f32], Tout = [f32, f32], _output_shapes = [#tf_type.shape<*>, #tf_type.shape<>, #tf_type.shape<2>], _read_only_resource_inputs = [2]} : (!b, !f, !f) -> (!f, !f)
  return %r#0, %r#1 : !f, !f
}
func.func private @nest(%dead: !f, %x: !f) -> (!f, !f) {
  // expected-remark @+1 {{removed 1 of 2 values from the loop in @nest}}
  %r:2 = "tf.While"(%dead, %x) {cond = @cond, body = @inner, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %r#0, %r#1 : !f, !f
}
func.func private @inner(%dead: !f, %x: !f) -> (!f, !f) {
  %a = "tf.Mul"(%dead, %x) : (!f, !f) -> !f
  %b = "tf.Sin"(%x) : (!f) -> !f
  return %a, %b : !f, !f
}
func.func private @cond(%dead: !f, %x: !f) -> !b {
  %go = "tf.IsFinite"(%x) : (!f) -> !b
  return %go : !b
}

// -----

// What stays: a value that feeds a live one in the next round, one that an
// effect uses, one that a custom gradient takes, and the results of a region
// loop's enclosing function.
!f = tensor<f32>
!b = tensor<i1>
// CHECK-LABEL: @regions
// CHECK-NEXT: "tf.WhileRegion"(%arg1, %arg1, %arg1, %arg1)
// CHECK: "tf.Custom"
// CHECK-NOT: "tf.Cos"
// CHECK: "tf.IdentityN"(%0#0, %0#3)
func.func @regions(%go: !b, %x: !f) -> !f {
  // expected-remark @+1 {{removed 1 of 5 values from the loop in @regions: #3 tensor<f32>}}
  %r:5 = "tf.WhileRegion"(%x, %x, %x, %x, %x) ({
  ^bb0(%a: !f, %b: !f, %c: !f, %d: !f, %e: !f):
    "tf.Yield"(%go, %a, %b, %c, %d, %e) : (!b, !f, !f, !f, !f, !f) -> ()
  }, {
  ^bb0(%a: !f, %b: !f, %c: !f, %d: !f, %e: !f):
    "tf.Custom"(%c) : (!f) -> ()
    %cos = "tf.Cos"(%d) : (!f) -> !f
    "tf.Yield"(%b, %x, %c, %cos, %e) : (!f, !f, !f, !f, !f) -> ()
  }) {is_stateless = false} : (!f, !f, !f, !f, !f) -> (!f, !f, !f, !f, !f)
  %g:2 = "tf.IdentityN"(%r#0, %r#4) {_gradient_op_type = "Custom"} : (!f, !f) -> (!f, !f)
  return %g#0 : !f
}

// -----

// A tf.While keeps one value, and one with a declared function keeps all.
!f = tensor<f32>
// CHECK-LABEL: @limits
// CHECK-NEXT: "tf.While"(%arg0) <{body = @effect,
// CHECK-NEXT: "tf.While"(%arg0, %arg0) <{body = @declared, cond = @ask,
// CHECK: @ask(%arg0: tensor<f32>, %arg1: tensor<f32>)
func.func @limits(%x: !f) {
  // expected-remark @+1 {{removed 1 of 2 values}}
  %r:2 = "tf.While"(%x, %x) {cond = @ask, body = @effect, is_stateless = false} : (!f, !f) -> (!f, !f)
  // expected-note @+1 {{names a function that cannot be followed}}
  %s:2 = "tf.While"(%x, %x) {cond = @ask, body = @declared, is_stateless = false} : (!f, !f) -> (!f, !f)
  return
}
func.func private @ask(%a: !f, %b: !f) -> tensor<i1> {
  %go = "tf.Custom"() : () -> tensor<i1>
  return %go : tensor<i1>
}
func.func private @effect(%a: !f, %b: !f) -> (!f, !f) {
  return %a, %b : !f, !f
}
func.func private @declared(!f, !f) -> (!f, !f)
