// RUN: holm-opt --tf-shape-inference --tf-shape-inference %s | FileCheck %s

// A second turn would bring two rows where one is declared. It may never come.
// CHECK: %[[BOTH:.*]] = "tf.ConcatV2"({{.*}} -> tensor<2x2xf32>
// CHECK-NEXT: %[[HIDDEN:.*]] = "tf.Cast"(%[[BOTH]]) {{.*}} -> tensor<*xf32>
// CHECK-NEXT: "tf.Yield"(%[[HIDDEN]])
!row = tensor<1x2xf32>
!any = tensor<*xf32>
func.func @main(%x: !row, %go: tensor<i1>) -> !any {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%rows: !any):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%rows: !row):
    %both = "tf.ConcatV2"(%rows, %x, %axis) : (!row, !row, tensor<i32>) -> !any
    "tf.Yield"(%both) : (!any) -> ()
  }) {is_stateless = true} : (!row) -> !any
  return %0 : !any
}
