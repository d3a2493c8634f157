// A variable is lifted through 100,000 functions, each of which calls the next
// twice. That is too many calls to verify by running them.

// RUN: { cat %s; seq 100000 | awk '{ call = "\"tf.PartitionedCall\"(%v) {f = @f" $1 - 1 "} : (!v) -> ()"; \
// RUN:   print "func.func private @f" $1 "(%v: !v) {", call, call, "return }" }'; } > %t
// RUN: HOLM_OPT_FLAGS= holm-opt --tf-resource-op-lifting %t | sed -n 1,10p | FileCheck %s

// CHECK: %0 = "tf.ReadVariableOp"(%arg0)
// CHECK: "tf.PartitionedCall"(%0) <{f = @f100000_resource_lifted}>
// CHECK: "tf.AssignVariableOp"(%arg0, %1)

!f = tensor<f32>
!v = tensor<!tf_type.resource<!f>>
func.func @main(%v: !v) {
  "tf_device.cluster"() ({
    "tf.PartitionedCall"(%v) {f = @f100000} : (!v) -> ()
    tf_device.return
  }) : () -> ()
  return
}
func.func private @f0(%v: !v) {
  %a = "tf.ReadVariableOp"(%v) : (!v) -> !f
  %b = "tf.Exp"(%a) : (!f) -> !f
  "tf.AssignVariableOp"(%v, %b) : (!v, !f) -> ()
  return
}
