// RUN: holm-opt --tf-remove-unused-while-results --mlir-pass-statistics %s -o %t 2>&1 | FileCheck %s

// CHECK: 2 values-removed
// CHECK: 3 ops-erased

!f = tensor<f32>
!b = tensor<i1>
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%go: !b, %x: !f, %v: !var) {
  %r:2 = "tf.WhileRegion"(%x, %v) ({
  ^bb0(%a: !f, %handle: !var):
    "tf.Yield"(%go) : (!b) -> ()
  }, {
  ^bb0(%a: !f, %handle: !var):
    %0 = "tf.ReadVariableOp"(%handle) : (!var) -> !f
    %1 = "tf.Sub"(%a, %0) : (!f, !f) -> !f
    %2 = "tf.Sin"(%1) : (!f) -> !f
    "tf.Yield"(%2, %handle) : (!f, !var) -> ()
  }) {is_stateless = false} : (!f, !var) -> (!f, !var)
  return
}
