// RUN: holm-opt --tfl-report-partitions --split-input-file %s -o /dev/null 2>&1 | FileCheck %s
// RUN: holm-opt --tfl-report-partitions='label=now max-notes=1' --split-input-file %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=SHORT

// SHORT: remark: now: 2 Flex partitions in the model
// SHORT-NEXT: note: @data
// SHORT-NEXT: note: 1 note left out; --tfl-report-partitions=max-notes=2 shows all

// CHECK: remark: 2 Flex partitions in the model
// CHECK-NEXT: @data delegates 3 of 4 operators, in 2 partitions
// CHECK-NEXT: partition 2 (1 operator): #2 tf.Atan needs #1 tfl.tanh, which depends on #0 tf.Erf
func.func @data(%x: tensor<f32>) {
  %a = "tf.Erf"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tfl.tanh"(%a) : (tensor<f32>) -> tensor<f32>
  %c = "tf.Atan"(%b) : (tensor<f32>) -> tensor<f32>
  %k = "tfl.pseudo_const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %d = "tf.Sinh"(%k) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// CHECK: #2 tf.Atan waits for #1 tfl.tanh, and the subgraph starts with a Flex operator
func.func @start(%x: tensor<f32>) {
  %a = "tf.Erf"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tfl.tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %c = "tf.Atan"(%b) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// CHECK: #3 tf.Atan follows #0 tf.Erf by way of the interpreter's own edge from #1 tfl.assign_variable to #2 tfl.read_variable
func.func @chain(%x: tensor<f32>, %v: tensor<!tf_type.resource>, %w: tensor<!tf_type.resource>) {
  %a = "tf.Erf"(%x) : (tensor<f32>) -> tensor<f32>
  "tfl.assign_variable"(%v, %a) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %b = "tfl.read_variable"(%w) : (tensor<!tf_type.resource>) -> tensor<f32>
  %c = "tf.Atan"(%b) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// The edges count, as the file had them and one is needed.
module attributes {tfl.model = {metadata = [{name = "model_control_dependencies"}]}} {

// CHECK: remark: 3 Flex partitions in the model
// CHECK: #2 tf.Atan follows #0 tf.Erf by way of the control edge from #1 tfl.tanh to #2 tf.Atan
func.func @control(%x: tensor<f32>) {
  %a = "tf.Erf"(%x) : (tensor<f32>) -> tensor<f32>
  %b, %first = tfl.control_node controls "tfl.tanh"(%a) : (tensor<f32>) -> tensor<f32>
  %c, %second = tfl.control_node(%first) controls "tf.Atan"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// One control edge ends the interpreter's chain in every subgraph.
// CHECK-NEXT: @un?chained delegates 2 of 4 operators, in 1 partition
func.func @"un\0Achained"(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  %a = "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %b = "tf.Erf"(%x) : (tensor<f32>) -> tensor<f32>
  "tfl.assign_variable"(%v, %b) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %c = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  return
}

// CHECK-NEXT: warning: the model came with control edges that its Flex operators need
}
