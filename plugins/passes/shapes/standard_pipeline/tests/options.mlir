// RUN: holm-opt --tf-standard-pipeline %s | FileCheck %s
// RUN: holm-opt --tf-standard-pipeline=enable-inliner %s | FileCheck %s --check-prefix=INLINED
// RUN: (holm-opt --tf-standard-pipeline=inline %s 2>&1 || true) | FileCheck %s --check-prefix=BAD

// CHECK: func @main(%arg0: tensor<2x3xf32>) -> tensor<i32>
// CHECK-NOT: tf_executor
// CHECK: func private @count
// CHECK-NEXT: dense<6>

// INLINED: func @main
// INLINED-NEXT: dense<6>
// INLINED-NEXT: return
// INLINED-NOT: @count

// BAD: has no option 'inline'; it has 'enable-inliner', 'form-clusters'
func.func @main(%x: tensor<2x3xf32>) -> tensor<*xi32> {
  %r = tf_executor.graph {
    %0, %c0 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<2x3xf32>) -> tensor<*xf32>
    %1, %c1 = tf_executor.island wraps "tf.PartitionedCall"(%0) {f = @count} : (tensor<*xf32>) -> tensor<*xi32>
    tf_executor.fetch %1 : tensor<*xi32>
  }
  return %r : tensor<*xi32>
}
func.func private @count(%x: tensor<*xf32>) -> tensor<*xi32> {
  %0 = "tf.Size"(%x) : (tensor<*xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
