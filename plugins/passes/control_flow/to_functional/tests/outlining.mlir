// RUN: holm-opt --tf-region-control-flow-to-functional --split-input-file %s -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: holm-opt --tf-region-control-flow-to-functional --split-input-file %t | diff %t -

// Both branches take all captures, and each copies the constants that it uses.
// CHECK-LABEL: func private @pick_else(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"{{.*}}1.0
// CHECK-NEXT: "tf.AddN"(%arg1, %[[ONE]], %[[ONE]])
// CHECK: func private @pick_then(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT: %[[TWO:.*]] = "tf.Const"{{.*}}2.0
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"{{.*}}1.0
// CHECK-NEXT: "tf.AddN"(%[[ONE]], %arg0, %[[TWO]])
// CHECK: func @branch
// CHECK-NOT: ToBool
// CHECK: "tf.If"(%arg0, %arg2, %arg1) <{else_branch = @pick_else, is_stateless = true, then_branch = @pick_then}>
// CHECK-SAME: {_xla_propagate_compile_time_consts = true, device = "d"} :
!f = tensor<f32>
func.func @branch(%n: tensor<i32>, %x: !f, %y: !f) -> !f {
  %one = "tf.Const"() {value = dense<1.0> : !f} : () -> !f
  %two = "tf.Const"() {value = dense<2.0> : !f} : () -> !f
  %p = "tf.ToBool"(%n) : (tensor<i32>) -> tensor<i1>
  %r = "tf.IfRegion"(%p) ({
    %0 = "tf.AddN"(%one, %y, %two) : (!f, !f, !f) -> !f
    "tf.Yield"(%0) : (!f) -> ()
  }, {
    %0 = "tf.AddN"(%x, %one, %one) : (!f, !f, !f) -> !f
    "tf.Yield"(%0) : (!f) -> ()
  }) {is_stateless = true, device = "d", Tout = [f32]} : (tensor<i1>) -> !f loc("pick")
  return %r : !f
}

// -----

// A capture passes through each level, and a value of the loop's body is an
// outer one only for the switch.
// CHECK-LABEL: func private @loop_body(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<i32>)
// CHECK: %[[SIN:.*]] = "tf.Sin"(%arg0)
// CHECK-NEXT: "tf.Case"(%arg2, %[[SIN]], %arg0) <{branches = [@switch_branch0, @switch_branch1]
// CHECK: return %{{.*}}, %arg1, %arg2 :
// CHECK: func private @loop_cond(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<i32>) -> tensor<i1>
// CHECK-NEXT: return %arg1 :
// CHECK: func private @switch_branch1
// CHECK-NEXT: return %arg1
// CHECK: func @nest
// CHECK-NEXT: %[[R:.*]]:3 = "tf.While"(%arg2, %arg0, %arg1) <{body = @loop_body, cond = @loop_cond, is_stateless = false, parallel_iterations = 3 : i64, shape_invariant}>
// CHECK-NEXT: return %[[R]]#0
!f = tensor<f32>
func.func @nest(%go: tensor<i1>, %i: tensor<i32>, %x: !f) -> !f {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go, %a) : (tensor<i1>, !f) -> ()
  }, {
  ^bb0(%a: !f):
    %next = "tf_device.launch"() ({
      %sin = "tf.Sin"(%a) : (!f) -> !f
      %0 = "tf.CaseRegion"(%i) ({
        "tf.Yield"(%sin) : (!f) -> ()
      }, {
        "tf.Yield"(%a) : (!f) -> ()
      }) {is_stateless = true} : (tensor<i32>) -> !f loc("switch")
      tf_device.return %0 : !f
    }) {device = "d"} : () -> !f
    "tf.Yield"(%next) : (!f) -> ()
  }) {is_stateless = false, parallel_iterations = 3, shape_invariant} : (!f) -> !f loc("loop")
  return %r : !f
}

// -----

// CHECK-LABEL: func private @data_finalize(%arg0: tensor<f32>)
// CHECK: func private @data_next()
// CHECK-NEXT: "tf.Const"
// CHECK: "tf.GeneratorDataset"(%arg0, %arg0) <{finalize_func = @data_finalize, init_func = @start, metadata = "m", next_func = @data_next,
// CHECK-SAME: {device = "d"} :
!f = tensor<f32>
func.func private @start(!f)
func.func @generator(%x: !f) {
  %one = "tf.Const"() {value = dense<1.0> : !f} : () -> !f
  %r = "tf.GeneratorDatasetRegion"(%x, %x) ({
  ^bb0(%a: !f):
    func.call @start(%a) : (!f) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"(%one) : (!f) -> ()
  }, {
  ^bb0(%a: !f):
    func.call @start(%a) : (!f) -> ()
    "tf.Yield"(%a) : (!f) -> ()
  }) {
    operandSegmentSizes = array<i32: 1, 0, 1>, output_types = [f32],
    output_shapes = [#tf_type.shape<>], metadata = "m", device = "d"
  } : (!f, !f) -> tensor<!tf_type.variant> loc("data")
  return
}

// -----

// The variable is tested before it is assigned.
// CHECK-LABEL: func @reference_predicate
// CHECK-NEXT: %[[P:.*]] = "tf.ToBool"(%arg0)
// CHECK: "tf.If"(%[[P]])
!ref = tensor<!tf_type.f32ref>
func.func @reference_predicate(%v: !ref, %x: tensor<f32>) {
  %p = "tf.ToBool"(%v) : (!ref) -> tensor<i1>
  %0 = "tf.Assign"(%v, %x) : (!ref, tensor<f32>) -> !ref
  "tf.IfRegion"(%p) ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

// CHECK-LABEL: func @holds_a_module
// CHECK-NEXT: "tf.Case"
// CHECK: "tf.CaseRegion"
func.func @holds_a_module(%outer: tensor<i32>) {
  "tf.CaseRegion"(%outer) ({ "tf.Yield"() : () -> () }) {is_stateless = true} : (tensor<i32>) -> ()
  builtin.module {
    func.func @inner(%i: tensor<i32>) {
      "tf.CaseRegion"(%i) ({ "tf.Yield"() : () -> () }) {is_stateless = true} : (tensor<i32>) -> ()
      return
    }
  }
  return
}
