// Values that nothing depends on go, with the ops that only served them.

// RUN: holm-opt --tf-remove-unused-while-results %s -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: holm-opt --tf-remove-unused-while-results %t | diff %t -

!f = tensor<f32>
!i = tensor<i32>
!b = tensor<i1>

// CHECK-LABEL: @long_chain
// CHECK-NEXT: "tf.WhileRegion"(%arg1)
// CHECK: }, {
// CHECK-NEXT: ^bb0(%[[A:.*]]: tensor<f32>):
// CHECK-NEXT: %[[NEXT:.*]] = "tf.Floor"(%[[A]])
// CHECK-NEXT: "tf.Yield"(%[[NEXT]])
// CHECK-NEXT: }) :
// CHECK-NEXT: return
func.func @long_chain(%go: !b, %x: !f) -> !f {
  %seed = "tf.Sqrt"(%x) : (!f) -> !f
  %r:2 = "tf.WhileRegion"(%seed, %x) ({
  ^bb0(%dead: !f, %live: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%dead: !f, %live: !f):
    %0 = "tf.Sin"(%dead) : (!f) -> !f
    %1 = "tf.Identity"(%0) : (!f) -> !f
    %2 = "tf.Mul"(%1, %live) : (!f, !f) -> !f
    %3 = "tf.Floor"(%live) : (!f) -> !f
    "tf.Yield"(%2, %3) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f)
  %unused = "tf.Log"(%r#0) : (!f) -> !f
  return %r#1 : !f
}

// The loop stays without any value, since it might not end.
// CHECK-LABEL: @ring
// CHECK-NEXT: "tf.WhileRegion"()
// CHECK: }, {
// CHECK-NEXT: "tf.Yield"()
func.func @ring(%go: !b, %x: !f, %y: !f) {
  %r:3 = "tf.WhileRegion"(%x, %y, %y) ({
  ^bb0(%a: !f, %b: !f, %c: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %b: !f, %c: !f):
    %0 = "tf.Sub"(%b, %c) : (!f, !f) -> !f
    "tf.Yield"(%0, %0, %a) : (!f, !f, !f) -> ()
  }) {is_stateless = true} : (!f, !f, !f) -> (!f, !f, !f)
  return
}

// CHECK-LABEL: @forwarding_condition
// CHECK-NEXT: "tf.WhileRegion"(%arg1)
// CHECK-NEXT: ^bb0(%[[MORE:.*]]: tensor<i1>):
// CHECK-NEXT: "tf.Yield"(%[[MORE]], %[[MORE]]) :
// CHECK-NOT: tf.Sin
func.func @forwarding_condition(%x: !f, %go: !b) {
  %r:2 = "tf.WhileRegion"(%x, %go) ({
  ^bb0(%a: !f, %more: !b):
    "tf.Yield"(%more, %a, %more) : (!b, !f, !b) -> ()
  }, {
  ^bb0(%a: !f, %more: !b):
    %0 = "tf.Sin"(%a) : (!f) -> !f
    %1 = "tf.LogicalNot"(%more) : (!b) -> !b
    "tf.Yield"(%0, %1) : (!f, !b) -> ()
  }) {is_stateless = true} : (!f, !b) -> (!f, !b)
  return
}

// CHECK-LABEL: @through_regions
// CHECK-NEXT: "tf.WhileRegion"(%arg1)
// CHECK: %[[IF:[^:]*]] = "tf.IfRegion"
// CHECK-NEXT: %[[INNER:[^:]*]] = "tf.WhileRegion"(%{{[^,]*}}) <
// CHECK-NOT: tf.Sin
// CHECK: "tf.Cos"
// CHECK: "tf.Yield"(%[[INNER]])
// CHECK: %[[LAUNCH:[^:]*]] = "tf_device.launch"
// CHECK-NEXT: %[[SAME:[^:]*]] = "tf.IdentityN"(%[[IF]]) :
// CHECK-NEXT: tf_device.return %[[SAME]] :
// CHECK: "tf.Yield"(%[[LAUNCH]])
func.func @through_regions(%go: !b, %x: !f) -> !f {
  %r:2 = "tf.WhileRegion"(%x, %x) ({
  ^bb0(%dead: !f, %live: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%dead: !f, %live: !f):
    %if:2 = "tf.IfRegion"(%go) ({
      %inner:2 = "tf.WhileRegion"(%dead, %live) ({
      ^bb0(%a: !f, %b: !f):
        "tf.Yield"(%go) : (!b) -> ()
      }, {
      ^bb0(%a: !f, %b: !f):
        %0 = "tf.Sin"(%a) : (!f) -> !f
        %1 = "tf.Cos"(%b) : (!f) -> !f
        "tf.Yield"(%0, %1) : (!f, !f) -> ()
      }) {is_stateless = true} : (!f, !f) -> (!f, !f)
      "tf.Yield"(%inner#0, %inner#1) : (!f, !f) -> ()
    }, {
      "tf.Yield"(%dead, %live) : (!f, !f) -> ()
    }) {is_stateless = true} : (!b) -> (!f, !f)
    %launch:2 = "tf_device.launch"() ({
      %same:2 = "tf.IdentityN"(%if#0, %if#1) : (!f, !f) -> (!f, !f)
      tf_device.return %same#0, %same#1 : !f, !f
    }) {device = "CPU"} : () -> (!f, !f)
    "tf.Yield"(%launch#0, %launch#1) : (!f, !f) -> ()
  }) {is_stateless = true} : (!f, !f) -> (!f, !f)
  return %r#1 : !f
}

// CHECK-LABEL: @from_loop_to_loop
// CHECK-NEXT: "tf.WhileRegion"()
// CHECK-NOT: tf.Sin
// CHECK: ^bb1:
// CHECK-NEXT: "tf.WhileRegion"()
// CHECK-NOT: tf.Cos
func.func @from_loop_to_loop(%go: !b, %x: !f) {
  %first = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    %0 = "tf.Sin"(%a) : (!f) -> !f
    "tf.Yield"(%0) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  cf.br ^later
^later:
  %second = "tf.WhileRegion"(%first) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    %0 = "tf.Cos"(%a) : (!f) -> !f
    "tf.Yield"(%0) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  return
}

// CHECK-LABEL: @attributes_follow
// CHECK: }) {T = [f32, i32], _num_original_outputs = 1 : i64, _read_only_resource_inputs = [1], other = [0, 1, 2]}
func.func @attributes_follow(%go: !b, %x: !f, %n: !i) -> (!f, !i) {
  %r:3 = "tf.WhileRegion"(%go, %x, %n) ({
  ^bb0(%a: !b, %b: !f, %c: !i):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !b, %b: !f, %c: !i):
    %0 = "tf.Sin"(%b) : (!f) -> !f
    %1 = "tf.Square"(%c) : (!i) -> !i
    "tf.Yield"(%a, %0, %1) : (!b, !f, !i) -> ()
  }) {is_stateless = true, T = [i1, f32, i32], _num_original_outputs = 2, _read_only_resource_inputs = [0, 2], other = [0, 1, 2]}
    : (!b, !f, !i) -> (!b, !f, !i)
  return %r#1, %r#2 : !f, !i
}
