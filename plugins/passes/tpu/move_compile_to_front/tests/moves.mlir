// Compilations move up, with their holders and their pure producers.

// RUN: holm-opt --tf-move-tpu-compile-to-front %s | FileCheck %s
// RUN: holm-opt --tf-move-tpu-compile-to-front --mlir-pass-statistics %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COUNTS

// COUNTS: 9 ops-moved

!f = tensor<f32>
!status = tensor<!tf_type.string>
!program = tensor<3x!tf_type.string>
!shape = tensor<0xi64>

// CHECK-LABEL: @producers_come_along
// CHECK-NEXT: "tf.Sin"
// CHECK-NEXT: "tf.Shape"
// CHECK-NEXT: "tf._TPUCompileMlir"
// CHECK-NEXT: "tf.First"
// CHECK-NEXT: "tf.Cos"
// CHECK-NEXT: "tf.Second"
func.func @producers_come_along(%x: !f) {
  "tf.First"() : () -> ()
  %0 = "tf.Sin"(%x) : (!f) -> !f
  %1 = "tf.Cos"(%0) : (!f) -> !f
  "tf.Second"(%1) : (!f) -> ()
  %2 = "tf.Shape"(%0) : (!f) -> !shape
  %3:2 = "tf._TPUCompileMlir"(%2) {metadata = ""} : (!shape) -> (!status, !program)
  return
}

// CHECK-LABEL: @producer_with_effects_stays
// CHECK-NEXT: "tf.First"
// CHECK-NEXT: "tf.NextShape"
// CHECK-NEXT: "tf._TPUCompileMlir"
// CHECK-NEXT: "tf.Second"
func.func @producer_with_effects_stays() {
  "tf.First"() : () -> ()
  %0 = "tf.NextShape"() : () -> !shape
  "tf.Second"() : () -> ()
  %1:2 = "tf._TPUCompileMlir"(%0) {metadata = ""} : (!shape) -> (!status, !program)
  return
}

// CHECK-LABEL: @bare_compilation_before_holder
// CHECK-NEXT: "tf._TPUCompileMlir"
// CHECK-NEXT: "tf_device.launch"
// CHECK-NEXT: "tf._TPUCompileMlir"
// CHECK-NEXT: "tf.Sin"
// CHECK: "tf.First"
func.func @bare_compilation_before_holder(%x: !f) -> !f {
  "tf.First"() : () -> ()
  %0 = "tf_device.launch"() ({
    %sin = "tf.Sin"(%x) : (!f) -> !f
    %inner:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
    tf_device.return %sin : !f
  }) {device = "CPU"} : () -> !f
  %1:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
  return %0 : !f
}

// CHECK-LABEL: @stays_in_its_block
// CHECK-NEXT: "tf.First"
// CHECK: ^bb1:
// CHECK-NEXT: "tf._TPUCompileMlir"
// CHECK-NEXT: "tf.Second"
func.func @stays_in_its_block() {
  %0 = "tf.First"() : () -> !shape
  cf.br ^next
^next:
  "tf.Second"() : () -> ()
  %1:2 = "tf._TPUCompileMlir"(%0) {metadata = ""} : (!shape) -> (!status, !program)
  return
}

// Only edges order the islands of a graph.
// CHECK-LABEL: @graph
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: "tf.Needed"
// CHECK-NEXT: tf_executor.island(
// CHECK-NEXT: "tf._TPUCompileMlir"
// CHECK-NEXT: "tf.Inside"
// CHECK: "tf.Unrelated"
func.func @graph() {
  tf_executor.graph {
    %needed = tf_executor.island wraps "tf.Needed"() : () -> ()
    %unrelated = tf_executor.island wraps "tf.Unrelated"() : () -> ()
    %holder = tf_executor.island(%needed) {
      %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
      "tf.Inside"() : () -> ()
      tf_executor.yield
    }
    tf_executor.fetch %unrelated, %holder : !tf_executor.control, !tf_executor.control
  }
  return
}
