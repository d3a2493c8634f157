// RUN: holm-opt --pass-pipeline='builtin.module(builtin.module(inline-calls))' %s | FileCheck %s

// The pass stays in its module, and keeps what the one around it calls.
// CHECK: func @main
// CHECK-NEXT: call @outer
// CHECK: module @inner
// CHECK: func nested @kernel
// CHECK-NEXT: "tf.Neg"
// CHECK-NOT: @helper
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @outer(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func private @outer(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.PartitionedCall"(%x) {f = @inner::@kernel, config = "", config_proto = "", executor_type = ""} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
module @inner {
  func.func nested @kernel(%x: tensor<f32>) -> tensor<f32> {
    %0 = call @helper(%x) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
  func.func private @helper(%x: tensor<f32>) -> tensor<f32> {
    %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
