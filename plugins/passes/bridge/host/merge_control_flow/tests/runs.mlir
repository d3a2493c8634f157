// RUN: holm-opt --tf-merge-control-flow %s | FileCheck %s
// RUN: holm-opt --tf-merge-control-flow --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

!f = tensor<f32>
!b = tensor<i1>
// CHECK: %[[BOTH:.*]]:2 = "tf.IfRegion"
// CHECK-NEXT: %[[A:.*]] = "tf.Exp"(%arg1)
// CHECK-NEXT: %[[B:.*]] = "tf.Sin"(%[[A]])
// CHECK-NEXT: "tf.Yield"(%[[A]], %[[B]])
// CHECK: %[[C:.*]] = "tf.Cos"(%arg1)
// CHECK-NEXT: "tf.Yield"(%arg1, %[[C]])
// CHECK: %[[BETWEEN:.*]] = "tf.Neg"(%[[BOTH]]#0)
// CHECK-NEXT: "tf.IfRegion"
// CHECK-NEXT: "tf.Yield"(%[[BETWEEN]])
// WHY: stays apart from an earlier branch on its predicate
func.func @f(%p: !b, %x: !f) -> !f {
  %r = "tf_device.cluster"() ({
    %a = "tf.IfRegion"(%p) ({
      %t = "tf.Exp"(%x) : (!f) -> !f
      "tf.Yield"(%t) : (!f) -> ()
    }, {
      "tf.Yield"(%x) : (!f) -> ()
    }) {is_stateless = true} : (!b) -> !f
    %between = "tf.Neg"(%a) : (!f) -> !f
    %b = "tf.IfRegion"(%p) ({
      %t = "tf.Sin"(%a) : (!f) -> !f
      "tf.Yield"(%t) : (!f) -> ()
    }, {
      %t = "tf.Cos"(%a) : (!f) -> !f
      "tf.Yield"(%t) : (!f) -> ()
    }) {is_stateless = true} : (!b) -> !f
    %c = "tf.IfRegion"(%p) ({
      "tf.Yield"(%between) : (!f) -> ()
    }, {
      "tf.Yield"(%b) : (!f) -> ()
    }) {is_stateless = true} : (!b) -> !f
    tf_device.return %c : !f
  }) : () -> !f
  return %r : !f
}
