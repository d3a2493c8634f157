// RUN: holm-opt --quant-merge-save-function-ops-to-main --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: func @main(%arg0: tensor<f32>, %arg1: tensor<!tf_type.string> {tf_saved_model.index_path = ["__tf_file_prefix"]})
// CHECK-SAME: inputs = "x:0,__tf_file_prefix:0"
// CHECK:      %[[WEIGHTS:.*]] = tf_executor.island wraps "tf.SaveWeights"(%arg1)
// CHECK-NEXT: %[[INDEX:.*]] = tf_executor.island wraps "tf.SaveIndex"(%arg1)
// CHECK-NEXT: %{{.*}}, %[[SAVED:.*]] = tf_executor.island(%[[WEIGHTS]], %[[INDEX]]) wraps "tf.Identity"(%arg1)
// CHECK-NEXT: fetch %arg0, %[[SAVED]]
// CHECK-NOT:  tf_quant__save
func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {inputs = "x:0"}} {
  %r = tf_executor.graph { tf_executor.fetch %x : tensor<f32> }
  return %r : tensor<f32>
}
func.func private @tf_quant__save(%path: tensor<!tf_type.string>) {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.SaveWeights"(%path) : (tensor<!tf_type.string>) -> ()
    %1 = tf_executor.island wraps "tf.SaveIndex"(%path) : (tensor<!tf_type.string>) -> ()
    tf_executor.fetch %0, %1 : !tf_executor.control, !tf_executor.control
  }
  return
}

// -----

// The prefix exists, and the function has no argument, no fetch and a user.
// CHECK-LABEL: func @main(%arg0: tensor<!tf_type.string> {tf_saved_model.index_path = ["__tf_file_prefix"]}) {
// CHECK: tf_executor.island wraps "tf.Identity"(%arg0)
// CHECK: func private @tf_quant__save
func.func @main(%path: tensor<!tf_type.string> {tf_saved_model.index_path = ["__tf_file_prefix"]}) {
  tf_executor.graph { tf_executor.fetch }
  return
}
func.func private @tf_quant__save() {
  tf_executor.graph { tf_executor.fetch }
  return
}
func.func @checkpoint() {
  call @tf_quant__save() : () -> ()
  return
}

// -----

// What cannot be merged is kept.
// CHECK-LABEL: func @main() {
// CHECK: func private @tf_quant__save
// CHECK-NEXT: "tf.SaveAll"
func.func @main() {
  tf_executor.graph { tf_executor.fetch }
  return
}
func.func private @tf_quant__save() {
  "tf.SaveAll"() : () -> ()
  return
}

// -----

// expected-error @below {{needs a function @main to take the save ops, but has no function}}
module {
}

// -----

// expected-error @below {{but has @a, @b, @c and others}}
module {
  func.func private @a()
  func.func private @b()
  func.func private @c()
  func.func private @d()
}

// -----

func.func @main() {
  tf_executor.graph { tf_executor.fetch }
  return
}
// expected-error @below {{uses argument #1, tensor<f32>, but @main can give it only the file prefix}}
func.func private @tf_quant__save(%path: tensor<!tf_type.string>, %extra: tensor<f32>) {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.SaveAll"(%extra) : (tensor<f32>) -> ()
    tf_executor.fetch %0 : !tf_executor.control
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph { tf_executor.fetch }
  return
}
func.func private @tf_quant__save() {
  tf_executor.graph { tf_executor.fetch }
  return
}
func.func @caller() {
  // expected-error @below {{refers to @main, which therefore cannot gain an argument}}
  call @main() : () -> ()
  return
}
