// RUN: holm-opt --tf-functional-control-flow-to-regions %s -o %t
// RUN: FileCheck %s --input-file=%t --check-prefixes=CHECK,PLAIN
// RUN: holm-opt --tf-functional-control-flow-to-regions %t | diff %t -
// RUN: holm-opt --tf-functional-control-flow-to-regions=allow-passthrough-args %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PASS
// RUN: holm-opt --tf-functional-control-flow-to-regions --mlir-pass-statistics %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COUNT

// COUNT: 4 ops-converted

!f = tensor<f32>
!any = tensor<*xf32>
!i = tensor<i32>

func.func private @exact(!f) -> !f
func.func private @loose(!any) -> !any
func.func private @count(!any) -> !i

// CHECK-LABEL: @branch(
// CHECK-NEXT: %[[P:.*]] = "tf.ToBool"(%arg0) {_else_func_name = 7 : i64, _tag, device = "d"} :
// CHECK-NEXT: %[[R:.*]] = "tf.IfRegion"(%[[P]]) <{_else_func_name = "loose", _then_func_name = "exact", is_stateless = true}>
// CHECK-NEXT: %[[A:.*]] = func.call @exact(%arg1)
// CHECK-NEXT: "tf.Yield"(%[[A]])
// CHECK-NEXT: }, {
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%arg1) <{Truncate = false}> : (tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT: %[[B:.*]] = func.call @loose(%[[CAST]])
// CHECK-NEXT: "tf.Yield"(%[[B]])
// CHECK-NEXT: }) {_tag, device = "d", then_branch.T = f32} :
// CHECK-NEXT: return %[[R]]
func.func @branch(%p: !i, %x: !f) -> !f {
  %r = "tf.If"(%p, %x) {
    then_branch = @exact, else_branch = @loose, is_stateless = true, Tin = [f32],
    then_branch.T = f32, device = "d", _tag, _else_func_name = 7
  } : (!i, !f) -> !f
  return %r : !f
}

// CHECK-LABEL: @switch(
// CHECK-NEXT: "tf.CaseRegion"(%arg0) <{is_stateless = false}>
// CHECK: call @loose
// CHECK: call @exact(%arg1)
// CHECK: call @exact(%arg1)
func.func @switch(%i: !i, %x: !f) -> !f {
  %r = "tf.Case"(%i, %x) {branches = [@loose, @exact, @exact], is_stateless = false} : (!i, !f) -> !f
  return %r : !f
}

// CHECK-LABEL: @loop(
// CHECK-NEXT: "tf.WhileRegion"(%arg0) <{is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}>
// CHECK-NEXT: ^bb0(%[[C:.*]]: tensor<*xf32>):
// CHECK-NEXT: %[[N:.*]] = func.call @count(%[[C]])
// CHECK-NEXT: %[[GO:.*]] = "tf.ToBool"(%[[N]]) :
// PLAIN-NEXT: "tf.Yield"(%[[GO]])
// PASS-NEXT: "tf.Yield"(%[[GO]], %[[C]])
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%[[B:.*]]: tensor<f32>):
// CHECK-NEXT: func.call @exact(%[[B]])
// CHECK: }) {body.T = f32} :
func.func @loop(%x: !f) -> !f {
  %r = "tf.While"(%x) {cond = @count, body = @exact, is_stateless = true, shape_invariant, body.T = f32} : (!f) -> !f
  return %r : !f
}

// CHECK-LABEL: @generator(
// PLAIN-NEXT: "tf.GeneratorDataset"(%arg0)
// PASS-NEXT: "tf.GeneratorDatasetRegion"(%arg0) <{metadata = "", operandSegmentSizes = array<i32: 1, 0, 0>,
// PASS: call @exact
// PASS: call @loose
// PASS: call @count
// PASS: }) {device = "d"} :
func.func @generator(%x: !f) {
  %r = "tf.GeneratorDataset"(%x) {
    init_func = @exact, next_func = @loose, finalize_func = @count, device = "d",
    operandSegmentSizes = array<i32: 1, 0, 0>, output_types = [f32], output_shapes = [#tf_type.shape<>]
  } : (!f) -> tensor<!tf_type.variant>
  return
}

// The callee is the one in the nearest module.
// CHECK-LABEL: module @inner
// CHECK: func.call @exact() : () -> ()
module @inner {
  func.func private @exact()
  func.func @main(%i: !i) {
    "tf.Case"(%i) {branches = [@exact], is_stateless = true} : (!i) -> ()
    return
  }
}
