// Which ops may be erased. Pruning shows it: all of these serve a dead value.

// RUN: holm-opt --tf-remove-unused-while-results %s | FileCheck %s

!f = tensor<f32>
!b = tensor<i1>
!var = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!program = tensor<3x!tf_type.string>

// CHECK: }, {
// CHECK-NEXT: "tf.Mystery"(%arg2) {is_stateless = true}
// CHECK-NEXT: "tf.PartitionedCall"(%arg2) <{f = @declared}>
// CHECK-NEXT: "tf.PartitionedCall"(%arg2) <{f = @writes}>
// CHECK-NEXT: "tf.PartitionedCall"(%arg2) <{f = @compiles}>
// CHECK-NEXT: "tf.TensorArrayWriteV2"
// CHECK-NEXT: "tf.Yield"()
func.func @main(%go: !b, %x: !f, %v: !var, %array: !status, %i: tensor<i32>) {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !f):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f):
    %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
    %1 = "tf.PartitionedCall"(%v) {f = @reads} : (!var) -> !f
    %2 = "tf.Mystery"(%a) {is_stateless = true} : (!f) -> !f
    %3 = "tf.Mystery"(%v) {is_stateless = true} : (!var) -> !f
    %4 = "tf.PartitionedCall"(%v) {f = @declared} : (!var) -> !f
    %5 = "tf.PartitionedCall"(%v) {f = @writes} : (!var) -> !f
    %6 = "tf.PartitionedCall"(%v) {f = @compiles} : (!var) -> !f
    %7 = "tf.TensorArrayWriteV2"(%array, %i, %x, %x) : (!status, tensor<i32>, !f, !f) -> !f
    %sum = "tf.AddN"(%0, %1, %2, %3, %4, %5, %6, %7) : (!f, !f, !f, !f, !f, !f, !f, !f) -> !f
    "tf.Yield"(%sum) : (!f) -> ()
  }) {is_stateless = false} : (!f) -> !f
  return
}

func.func private @declared(!var) -> !f

func.func private @reads(%v: !var) -> !f {
  %0 = "tf.ReadVariableOp"(%v) : (!var) -> !f
  return %0 : !f
}

func.func private @writes(%v: !var) -> !f {
  %0 = func.call @reads(%v) : (!var) -> !f
  "tf.AssignAddVariableOp"(%v, %0) : (!var, !f) -> ()
  return %0 : !f
}

func.func private @compiles(%v: !var) -> !f {
  %0:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (!status, !program)
  %1 = func.call @reads(%v) : (!var) -> !f
  return %1 : !f
}
