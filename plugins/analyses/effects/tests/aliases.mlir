// Which handles may name one variable. Moving compilations shows it: a launch
// that reads %b passes a write to %a only if the two are known to differ.

// RUN: holm-opt --tf-move-tpu-compile-to-front %s | FileCheck %s

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!program = tensor<3x!tf_type.string>

// CHECK-LABEL: func @different_names(
// CHECK: "tf_device.launch"
// CHECK: "tf.AssignVariableOp"
func.func @different_names(%x: !f) -> !f {
  %a = "tf.VarHandleOp"() {shared_name = "left"} : () -> !var
  %b = "tf.VarHandleOp"() {shared_name = "right"} : () -> !var
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    %1 = "tf.ReadVariableOp"(%b) : (!var) -> !f
    tf_device.return %1 : !f
  }) {device = "CPU"} : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @same_name(
// CHECK: "tf.AssignVariableOp"
// CHECK: "tf_device.launch"
func.func @same_name(%x: !f) -> !f {
  %a = "tf.VarHandleOp"() {shared_name = "left"} : () -> !var
  %b = "tf.VarHandleOp"() {shared_name = "left"} : () -> !var
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    %1 = "tf.ReadVariableOp"(%b) : (!var) -> !f
    tf_device.return %1 : !f
  }) {device = "CPU"} : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @arguments_of_an_entry_function(
// CHECK: "tf_device.launch"
// CHECK: "tf.AssignVariableOp"
func.func @arguments_of_an_entry_function(%x: !f, %a: !var, %b: !var) -> !f {
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    %1 = "tf.ReadVariableOp"(%b) : (!var) -> !f
    tf_device.return %1 : !f
  }) {device = "CPU"} : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @arguments_with_one_id(
// CHECK: "tf.AssignVariableOp"
// CHECK: "tf_device.launch"
func.func @arguments_with_one_id(%x: !f, %a: !var {tf._resource_arg_unique_id = 4}, %b: !var {tf._resource_arg_unique_id = 4}) -> !f {
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    %1 = "tf.ReadVariableOp"(%b) : (!var) -> !f
    tf_device.return %1 : !f
  }) {device = "CPU"} : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @identity(
// CHECK: "tf.AssignVariableOp"
// CHECK: "tf_device.launch"
func.func @identity(%x: !f, %a: !var) -> !f {
  %b = "tf.Identity"(%a) : (!var) -> !var
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    %1 = "tf.ReadVariableOp"(%b) : (!var) -> !f
    tf_device.return %1 : !f
  }) {device = "CPU"} : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @handle_of_unknown_origin(
// CHECK: "tf.AssignVariableOp"
// CHECK: "tf_device.launch"
func.func @handle_of_unknown_origin(%x: !f, %a: !var) -> !f {
  %b = "tf.Mystery"() {is_stateless = true} : () -> !var
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    %1 = "tf.ReadVariableOp"(%b) : (!var) -> !f
    tf_device.return %1 : !f
  }) {device = "CPU"} : () -> !f
  return %r : !f
}

// CHECK-LABEL: func @arguments_of_a_callee(
// CHECK: "tf.AssignVariableOp"
// CHECK: "tf_device.launch"
func.func @arguments_of_a_callee(%x: !f, %a: !var, %b: !var) -> !f {
  "tf.AssignVariableOp"(%a, %x) : (!var, !f) -> ()
  %r = "tf_device.launch"() ({
    %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    %1 = "tf.ReadVariableOp"(%b) : (!var) -> !f
    tf_device.return %1 : !f
  }) {device = "CPU"} : () -> !f
  return %r : !f
}

func.func @caller(%x: !f, %v: !var) -> !f {
  %0 = func.call @arguments_of_a_callee(%x, %v, %v) : (!f, !var, !var) -> !f
  return %0 : !f
}
