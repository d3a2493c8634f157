// An identity stays where its user would refuse the type of its input.
// RUN: holm-opt --tf-resource-op-lifting %s | FileCheck %s

// CHECK: %[[I:.*]] = "tf.Identity"(%arg0)
// CHECK-NEXT: "tf.CaseRegion"(%[[I]])
func.func @main(%x: tensor<1xi32>) {
  "tf_device.cluster"() ({
    %i = "tf.Identity"(%x) : (tensor<1xi32>) -> tensor<*xi32>
    "tf.CaseRegion"(%i) ({
      "tf.Yield"() : () -> ()
    }) {is_stateless = false} : (tensor<*xi32>) -> ()
    tf_device.return
  }) : () -> ()
  return
}
