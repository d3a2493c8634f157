// RUN: holm-opt --order-tflite %s | FileCheck %s
// RUN: holm-opt --order-tflite %s | holm-opt --order-tflite | FileCheck %s
// RUN: holm-opt --order-tflite %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=REPORT

// REPORT: remark: before: 2 Flex partitions in the model
// REPORT: the interpreter's own edge from #4 tfl.assign_variable to #5 tfl.read_variable
// REPORT-NEXT: remark: after: 1 Flex partition in the model
// REPORT-NOT: warning

// The file has the order, and no edges.
// RUN: holm-opt --order-tflite %s -o %t.tflite
// RUN: holm-opt %t.tflite | FileCheck %s --check-prefix=FILE --implicit-check-not=control_
// FILE-COUNT-2: "tfl.read_variable"(
// FILE-NEXT: FlexErf
// FILE-NEXT: FlexAtan

!t = tensor<f32>
!var = tensor<!tf_type.resource>

// CHECK-LABEL: @main
// CHECK-NEXT: %[[V:.*]] = "tfl.var_handle"
// CHECK-NEXT: %[[W:.*]] = "tfl.var_handle"
// CHECK-NEXT: {{%[0-9]+}} = "tfl.read_variable"(%[[V]])
// CHECK-NEXT: {{%[0-9]+}} = "tfl.read_variable"(%[[W]])
// CHECK-NEXT: tf.Erf
// CHECK-NEXT: tf.Atan
// CHECK-NEXT: %[[WRITE:.*]] = tfl.control_node controls "tfl.assign_variable"(%[[V]]
// CHECK-NEXT: {{^ *}}"tfl.assign_variable"(%[[W]]
// CHECK-NEXT: tfl.control_node(%[[WRITE]]) controls "tfl.read_variable"(%[[V]])
func.func @main() -> !t {
  %v = "tfl.var_handle"() {shared_name = "v"} : () -> !var
  %w = "tfl.var_handle"() {shared_name = "w"} : () -> !var
  %a = "tfl.read_variable"(%v) : (!var) -> !t
  %b = "tf.Erf"(%a) : (!t) -> !t
  "tfl.assign_variable"(%v, %b) : (!var, !t) -> ()
  %c = "tfl.read_variable"(%w) : (!var) -> !t
  %d = "tf.Atan"(%c) : (!t) -> !t
  "tfl.assign_variable"(%w, %d) : (!var, !t) -> ()
  %e = "tfl.read_variable"(%v) : (!var) -> !t
  return %e : !t
}
