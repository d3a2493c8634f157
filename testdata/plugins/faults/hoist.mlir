// RUN: holm-opt --verify-effects --hoist --split-input-file --verify-diagnostics %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// A launch that compiles is moved above a write to the variable that it reads.
func.func @main(%x: !f) -> !f {
  %v = "tf.VarHandleOp"() {shared_name = "rate"} : () -> !var
  // expected-note@below {{this 'tf.AssignVariableOp' came first}}
  "tf.AssignVariableOp"(%v, %x) {_anchor} : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    // expected-error@below {{the pass 'hoist' lets 'tf.ReadVariableOp' run before 'tf.AssignVariableOp', though both can touch the variable 'rate'}}
    %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
    %1:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %0 : !f
  }) {device = "CPU", _victim} : () -> !f
  return %r : !f
}

// -----

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// The conflict is inside a callee.
func.func @main(%v: !var, %x: !f) -> !f {
  // expected-note@below {{came first}}
  %r = "tf.ReadVariableOp"(%v) {_anchor} : (!var) -> !f
  "tf.PartitionedCall"(%x, %v) {f = @store, _victim} : (!f, !var) -> ()
  return %r : !f
}

func.func private @store(%x: !f, %v: !var) {
  // expected-error@below {{the variable in argument #0}}
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  return
}

// -----

func.func @main() {
  // expected-note@below {{came first}}
  "tf.Beep"() {_anchor} : () -> ()
  // expected-error@below {{lets 'tf.Flash' run before 'tf.Beep', though both can touch anything}}
  "tf.Flash"() {_victim} : () -> ()
  return
}

// -----

func.func @main(%p: tensor<i1>) {
  "tf.IfRegion"(%p) ({
    // expected-error@below {{changed the operands, the attributes or the condition of 'tf.Beep'}}
    "tf.Beep"() {_victim} : () -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {_anchor, is_stateless = false} : (tensor<i1>) -> ()
  return
}

// -----

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// Different variables may pass each other.
func.func @main(%v: !var, %w: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) {_anchor} : (!var, !f) -> ()
  "tf.AssignVariableOp"(%w, %x) {_victim} : (!var, !f) -> ()
  return
}

// -----

// Two ops use one channel, though only one of them names a function.
func.func @main(%x: tensor<i32>) {
  // expected-note@below {{came first}}
  "tf.XlaSendToHost"(%x) {key = "a", note = @main, _anchor} : (tensor<i32>) -> ()
  // expected-error@below {{lets 'tf.XlaSendToHost' run before 'tf.XlaSendToHost'}}
  "tf.XlaSendToHost"(%x) {key = "b", _victim} : (tensor<i32>) -> ()
  return
}
