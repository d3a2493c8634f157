// A function that others share or know keeps its signature for them.

// RUN: holm-opt --prune-loops --split-input-file %s -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: holm-opt --prune-loops --split-input-file %t | diff -B %t -

// Loops that lose the same go on sharing.
!f = tensor<f32>
// CHECK-LABEL: @three_loops
// CHECK-NEXT: "tf.While"(%arg0) <{body = @[[B:body_pruned]], cond = @[[C:cond_pruned]],
// CHECK-NEXT: "tf.While"(%arg1) <{body = @[[B]], cond = @[[C]],
// CHECK-NEXT: "tf.While"(%arg0, %arg1) <{body = @body, cond = @cond,
// CHECK-COUNT-4: func.func private
// CHECK-NOT: func.func private
func.func @three_loops(%x: !f, %y: !f) -> (!f, !f, !f) {
  %a:2 = "tf.While"(%x, %y) {cond = @cond, body = @body, is_stateless = true} : (!f, !f) -> (!f, !f)
  %b:2 = "tf.While"(%y, %x) {cond = @cond, body = @body, is_stateless = true} : (!f, !f) -> (!f, !f)
  %c:2 = "tf.While"(%x, %y) {cond = @cond, body = @body, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %a#0, %b#0, %c#1 : !f, !f, !f
}
func.func private @cond(%a: !f, %b: !f) -> tensor<i1> {
  %go = "tf.IsFinite"(%a) : (!f) -> tensor<i1>
  return %go : tensor<i1>
}
func.func private @body(%a: !f, %b: !f) -> (!f, !f) {
  %c = "tf.Exp"(%a) : (!f) -> !f
  %d = "tf.Sin"(%b) : (!f) -> !f
  return %c, %d : !f, !f
}

// -----

// The condition is public, and the body is a gradient. The callee names its
// backward half, so all that it returns is live.
!f = tensor<f32>
// CHECK-LABEL: @known_outside
// CHECK-NEXT: "tf.While"(%arg0) <{body = @body_pruned_0, cond = @cond_pruned,
// CHECK: @forward(%arg0: tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT: "tf.While"(%arg0, %arg0) <{body = @body, cond = @cond,
// CHECK: func.func @cond(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<i1> attributes {tf.entry_function
// CHECK: func.func private @cond_pruned(%arg0: tensor<f32>) -> tensor<i1> {
// CHECK: func.func private @body(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK: func.func private @body_pruned_0(%arg0: tensor<f32>) -> tensor<f32>
// CHECK: func.func private @body_pruned()
func.func @known_outside(%x: !f) -> (!f, !f) attributes {tf.gradient = @body} {
  %a:2 = "tf.While"(%x, %x) {cond = @cond, body = @body, is_stateless = true} : (!f, !f) -> (!f, !f)
  %b:2 = func.call @forward(%x) : (!f) -> (!f, !f)
  return %a#0, %b#0 : !f, !f
}
func.func private @forward(%x: !f) -> (!f, !f) attributes {tf.backward_function_name = "backward"} {
  %a:2 = "tf.While"(%x, %x) {cond = @cond, body = @body, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %a#0, %a#1 : !f, !f
}
func.func @cond(%a: !f, %b: !f) -> tensor<i1> attributes {tf.entry_function = {inputs = "a,b", outputs = "go"}} {
  %go = "tf.IsFinite"(%a) : (!f) -> tensor<i1>
  return %go : tensor<i1>
}
func.func private @body(%a: !f, %b: !f) -> (!f, !f) {
  %c = "tf.Exp"(%a) : (!f) -> !f
  return %c, %b : !f, !f
}
func.func private @body_pruned()

// -----

// A body that runs itself in a loop.
!f = tensor<f32>
// CHECK-LABEL: @recursive
// CHECK-NEXT: "tf.While"(%arg0) <{body = @body, cond = @cond,
// CHECK: @body(%arg0: tensor<f32>) -> tensor<f32>
// CHECK-NEXT: "tf.While"(%arg0) <{body = @body, cond = @cond,
// CHECK-NOT: _pruned
func.func @recursive(%x: !f) -> !f {
  %a:2 = "tf.While"(%x, %x) {cond = @cond, body = @body, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %a#0 : !f
}
func.func private @body(%x: !f, %y: !f) -> (!f, !f) {
  %a:2 = "tf.While"(%x, %y) {cond = @cond, body = @body, is_stateless = true} : (!f, !f) -> (!f, !f)
  return %a#0, %a#1 : !f, !f
}
func.func private @cond(%a: !f, %b: !f) -> tensor<i1> {
  %go = "tf.IsFinite"(%a) : (!f) -> tensor<i1>
  return %go : tensor<i1>
}
