// An unknown op passes no access to a variable. With strict=false, one without a handle is taken
// not to reach the arguments of an entry function.

// RUN: holm-opt --tf-move-tpu-compile-to-front=strict=false %s | FileCheck %s
// RUN: holm-opt %s -o %t
// RUN: holm-opt --tf-move-tpu-compile-to-front %s | diff %t -

// Only with strict=false does --verify-effects leave that order unchecked.
// RUN: holm-opt --verify-effects --tf-move-tpu-compile-to-front %s 2>&1 | diff %t -
// RUN: holm-opt --verify-effects --tf-move-tpu-compile-to-front=strict=false %s 2>&1 | FileCheck %s --check-prefix=LAX
// LAX: remark: {{.*}} takes unknown ops to leave variables alone

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!program = tensor<3x!tf_type.string>

// CHECK-LABEL: @passes_a_write_of_an_argument(
// CHECK: tf_device.launch
// CHECK: tf.AssignVariableOp
func.func @passes_a_write_of_an_argument(%v: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.Custom"() : () -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return
}

// CHECK-LABEL: @stays_if_it_takes_the_handle(
// CHECK: tf.AssignVariableOp
// CHECK: tf_device.launch
func.func @stays_if_it_takes_the_handle(%v: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.Custom"(%v) : (!var) -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return
}

// CHECK-LABEL: @stays_if_it_runs_python(
// CHECK: tf.AssignVariableOp
// CHECK: tf_device.launch
func.func @stays_if_it_runs_python(%v: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.PyFunc"() {token = "t"} : () -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return
}

// CHECK-LABEL: @stays_if_the_holder_writes_too(
// CHECK: tf.AssignVariableOp
// CHECK: tf_device.launch
func.func @stays_if_the_holder_writes_too(%v: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.Custom"() : () -> ()
    "tf.AssignAddVariableOp"(%v, %x) : (!var, !f) -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return
}

// CHECK-LABEL: @stays_behind_a_named_variable(
// CHECK: tf.AssignVariableOp
// CHECK: tf_device.launch
func.func @stays_behind_a_named_variable(%v: !var, %x: !f) {
  %w = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !var
  "tf.AssignVariableOp"(%w, %x) : (!var, !f) -> ()
  "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.Custom"() : () -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return
}

// CHECK-LABEL: @stays_if_called(
// CHECK: tf.AssignVariableOp
// CHECK: tf_device.launch
func.func @stays_if_called(%v: !var, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!var, !f) -> ()
  "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    "tf.Custom"() : () -> ()
    tf_device.return
  }) {device = "CPU"} : () -> ()
  return
}

func.func @caller(%v: !var, %x: !f) {
  call @stays_if_called(%v, %x) : (!var, !f) -> ()
  return
}
