// Passes have copied, inlined and made ops here. The first op that was read in
// the graph keeps its name, and shapes for a result that has gone go too.
// RUN: holm-opt %s -o %t.pbtxt && tr -s ' \n' ' ' < %t.pbtxt | FileCheck %s --implicit-check-not=_Retval

func.func @main() -> tensor<3xf32> attributes {graphdef.graph} {
  %r = tf_executor.graph {
    // CHECK: name: "out_1" op: "Placeholder"
    %made, %c0 = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<3xf32> loc("out")
    // CHECK-SAME: name: "out_2" op: "Neg" input: "out_1"
    %inlined, %c1 = tf_executor.island wraps "tf.Neg"(%made) {graphdef.name = "out@f"} : (tensor<3xf32>) -> tensor<3xf32>
    // CHECK-SAME: name: "out" op: "Abs" input: "out_2"
    %own, %c2 = tf_executor.island wraps "tf.Abs"(%inlined) {graphdef.name = "out"} : (tensor<3xf32>) -> tensor<3xf32>
    // CHECK-SAME: name: "out_3" op: "Abs" input: "out"
    %copy, %c3 = tf_executor.island wraps "tf.Abs"(%own) {graphdef.name = "out"} : (tensor<3xf32>) -> tensor<3xf32>
    // CHECK-SAME: name: "free" op: "IdentityN"
    // CHECK-SAME: key: "_output_shapes" value { list { shape { dim { size: 3 } } } }
    %last, %c4 = tf_executor.island wraps "tf.IdentityN"(%copy) {graphdef.name = "free@f", _output_shapes = [#tf_type.shape<>, #tf_type.shape<3>]} : (tensor<3xf32>) -> tensor<3xf32>
    // CHECK-SAME: op: "NoOp" input: "^free" input: "^out"
    %barrier = tf_executor.island(%c2, %c4) {
      tf_executor.yield
    }
    tf_executor.fetch %last : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
