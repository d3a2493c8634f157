// RUN: holm-opt --tf-remove-unused-arguments %s | FileCheck %s

// A node that is in no function has no list for its edges.
// CHECK: "tf.PartitionedCall"()
%x = "tf.Source"() : () -> tensor<f32>
"tf.PartitionedCall"(%x) {f = @idle, graphdef.name = "call"} : (tensor<f32>) -> ()
func.func private @idle(%unused: tensor<f32>) { return }
