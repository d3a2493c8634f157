// RUN: holm-opt --simplify-graph %s | FileCheck %s --implicit-check-not=island

// With the only write gone, no argument can come after one.
// CHECK: tf_executor.fetch{{$}}
func.func private @f(%x: tensor<f32>) {
  tf_executor.graph {
    %y, %c0 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %unfetched = tf_executor.island wraps "tf.Note"() : () -> ()
    tf_executor.fetch %c0 : !tf_executor.control
  }
  return
}

// Then neither is the call of that function one.
func.func @main(%x: tensor<f32>) {
  "tf.PartitionedCall"(%x) {f = @f} : (tensor<f32>) -> ()
  return
}
