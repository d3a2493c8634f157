// RUN: not holm-opt --retype --cse %s 2>&1 | FileCheck %s
// RUN: sed s/tf.Floor/tf.Invert/ %s | holm-opt --retype - 2>&1 | FileCheck %s --check-prefix=ALREADY --implicit-check-not=error:

// CHECK: types_test.mlir:[[@LINE+4]]:8: error: 'tf.Less' has tensor<f32> as result #0
// CHECK: note: the IR was ill-typed after the pass 'retype'
// ALREADY: warning: 'tf.Invert'
func.func @main(%x: tensor<f32>) {
  %0 = "tf.Less"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %1 = "tf.Floor"(%x) : (tensor<f32>) -> tensor<f32>
  return
}
