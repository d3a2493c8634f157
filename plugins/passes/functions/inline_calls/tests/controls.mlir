// RUN: holm-opt --inline-calls --explain %s 2>&1 | FileCheck %s

// CHECK: controls.mlir:[[@LINE+12]]:{{.*}} kept the call of @f: an op inside one of its islands takes a control
// CHECK: func.func @main
// CHECK-NEXT: call @f
func.func private @f(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %a, %c = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %d = tf_executor.island wraps "tf.Step"(%a, %c) : (tensor<f32>, !tf_executor.control) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %r : tensor<f32>
}
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @f(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
