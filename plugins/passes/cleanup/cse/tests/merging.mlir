// RUN: holm-opt --cse %s | FileCheck %s

!f = tensor<f32>
!p = tensor<i1>
!v = tensor<!tf_type.resource<!f>>

// CHECK-LABEL: @plain
// CHECK-NOT: tf.Cos
// CHECK: "tf.Show"(%0, %0, %1, %2, %3)
func.func @plain(%x: !f, %y: !f) {
  %dead = "tf.Cos"(%x) : (!f) -> !f
  %a = "tf.AddV2"(%x, %y) : (!f, !f) -> !f
  %b = "tf.AddV2"(%y, %x) : (!f, !f) -> !f
  %c = "tf.Sub"(%x, %y) : (!f, !f) -> !f
  %d = "tf.Sub"(%y, %x) : (!f, !f) -> !f
  %e = "tf.Sub"(%y, %x) {device = "a"} : (!f, !f) -> !f
  "tf.Show"(%a, %b, %c, %d, %e) : (!f, !f, !f, !f, !f) -> ()
  return
}

func.func private @swap(%v: !v, %x: !f) -> !f {
  %old = "tf.ReadVariableOp"(%v) : (!v) -> !f
  "tf.AssignVariableOp"(%v, %x) : (!v, !f) -> ()
  return %old : !f
}

// CHECK-LABEL: @state
// CHECK: "tf.Show"(%0, %0, %1, %2, %3)
func.func @state(%v: !v, %x: !f) {
  %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %b = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %c = "tf.PartitionedCall"(%v, %x) {f = @swap} : (!v, !f) -> !f
  %d = "tf.PartitionedCall"(%v, %x) {f = @swap} : (!v, !f) -> !f
  %e = "tf.ReadVariableOp"(%v) : (!v) -> !f
  "tf.Show"(%a, %b, %c, %d, %e) : (!f, !f, !f, !f, !f) -> ()
  return
}

func.func private @make_variable() -> !v {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> !v
  return %v : !v
}

// That name asks for a new variable each time.
// CHECK-LABEL: @new_resources
// CHECK: return %0, %1
func.func @new_resources() -> (!v, !v) {
  %a = "tf.PartitionedCall"() {f = @make_variable} : () -> !v
  %b = "tf.PartitionedCall"() {f = @make_variable} : () -> !v
  return %a, %b : !v, !v
}

// CHECK-LABEL: @scopes
// CHECK: tf.IfRegion
// CHECK-NEXT: %[[THEN:.*]] = "tf.Cos"(%0)
// CHECK: %[[ELSE:.*]] = "tf.Cos"(%0)
// CHECK: tf_device.launch
// CHECK-NEXT: "tf.Sin"(%arg0)
func.func @scopes(%x: !f, %p: !p) -> (!f, !f, !f) {
  %sin = "tf.Sin"(%x) : (!f) -> !f
  %r = "tf.IfRegion"(%p) ({
    %again = "tf.Sin"(%x) : (!f) -> !f
    %cos = "tf.Cos"(%again) : (!f) -> !f
    "tf.Yield"(%cos) : (!f) -> ()
  }, {
    %cos = "tf.Cos"(%sin) : (!f) -> !f
    "tf.Yield"(%cos) : (!f) -> ()
  }) {is_stateless = true} : (!p) -> !f
  %placed = "tf_device.launch"() ({
    %again = "tf.Sin"(%x) : (!f) -> !f
    tf_device.return %again : !f
  }) {device = "a"} : () -> !f
  return %sin, %r, %placed : !f, !f, !f
}

// CHECK-LABEL: @regions
// CHECK: return %0, %0, %1
func.func @regions(%x: !f, %go: !p) -> (!f, !f, !f) {
  %a = "tf.WhileRegion"(%x) ({ ^bb0(%i: !f): "tf.Yield"(%go) : (!p) -> () }, {
  ^bb0(%i: !f):
    %next = "tf.Mul"(%i, %x) : (!f, !f) -> !f
    "tf.Yield"(%next) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  %b = "tf.WhileRegion"(%x) ({ ^bb0(%i: !f): "tf.Yield"(%go) : (!p) -> () }, {
  ^bb0(%i: !f):
    %next = "tf.Mul"(%x, %i) : (!f, !f) -> !f
    "tf.Yield"(%next) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  %c = "tf.WhileRegion"(%x) ({ ^bb0(%i: !f): "tf.Yield"(%go) : (!p) -> () }, {
  ^bb0(%i: !f):
    %next = "tf.Mul"(%i, %i) : (!f, !f) -> !f
    "tf.Yield"(%next) : (!f) -> ()
  }) {is_stateless = true} : (!f) -> !f
  return %a, %b, %c : !f, !f, !f
}

// CHECK-LABEL: @blocks
// CHECK: ^bb1:
// CHECK-NEXT: %1 = "tf.Cos"(%0)
// CHECK: ^bb2:
// CHECK-NEXT: %2 = "tf.Cos"(%0)
func.func @blocks(%x: !f, %p: i1) -> !f {
  %sin = "tf.Sin"(%x) : (!f) -> !f
  cf.cond_br %p, ^side, ^join
^side:
  %again = "tf.Sin"(%x) : (!f) -> !f
  %a = "tf.Cos"(%again) : (!f) -> !f
  "tf.Show"(%a) : (!f) -> ()
  cf.br ^join
^join:
  %b = "tf.Cos"(%sin) : (!f) -> !f
  return %b : !f
}

// CHECK-LABEL: @nodes
// CHECK-COUNT-2: tf_executor.Enter
// CHECK-COUNT-2: wraps "tf.Sin"
func.func @nodes(%x: !f) -> (!f, !f) {
  %r:2 = tf_executor.graph {
    %e:2 = tf_executor.Enter %x frame "loop" : !f
    %f:2 = tf_executor.Enter %x frame "loop" : !f
    %a:2 = tf_executor.island(%e#1) wraps "tf.Sin"(%x) : (!f) -> !f
    %b:2 = tf_executor.island(%f#1) wraps "tf.Sin"(%x) : (!f) -> !f
    tf_executor.fetch %a#0, %b#0 : !f, !f
  }
  return %r#0, %r#1 : !f, !f
}
